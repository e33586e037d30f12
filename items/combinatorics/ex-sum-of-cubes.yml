kind: example
title: A sum of cubes is a square
short: Sum of cubes
tags: [combinatorics]
provenance: {statement: ai-generated, proof: ai-generated}
statement: |
  Write $T(n)=n(n+1)/2${let} for the sum of the first $n$ positive integers. The sum of
  their cubes is its square:
  $$\sum_{k=1}^n k^3=T(n)^2.$${for n \in \N}
  For instance, $1^3+2^3+\dots+9^3=T(9)^2=45^2=2025$.
technique: induction
steps:
  '1.1':
    by: [given, algebra]
    text: |
      Neighbouring values of $T$ have the difference $T(n)-T(n-1)=n${for n \in \R} and the sum
      $T(n)+T(n-1)=n^2${for n \in \R}.
  '2.1':
    by: ['1.1', algebra]
    text: |
      Multiply the two equations of step 1.1 to get $T(n)^2-T(n-1)^2=n^3${for n \in \R}.
  '3.1':
    by: ['2.1', induction]
    text: |
      So the square grows by exactly the next cube, and it starts from $T(0)=0$, as the sum does.
remarks: |
  The pattern stops there. The guess $\sum_{k=1}^n k^5=T(n)^3${for n \in \{1,\dots,5\}; false} fails
  as soon as there are two terms.

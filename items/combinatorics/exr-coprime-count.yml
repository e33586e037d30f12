kind: exercise
title: Numbers with no small factor
tags: [combinatorics]
provenance: {statement: ai-generated, proof: ai-generated}
deps: [thm-inclusion-exclusion]
statement: |
  How many of the first $n=600${let} positive integers are divisible by neither $a=2${let} nor
  $b=3${let} nor $c=5${let}?
hint: Take being divisible by each of them as a fault in \eqref{sieve}.
solution: |
  The divisors are different primes, and their product divides $n$. So $N(S)$ is $n$ divided by the
  product of $S$. The single faults give $\frac na+\frac nb+\frac nc=620$, the pairs give
  $\frac{n}{ab}+\frac{n}{ac}+\frac{n}{bc}=200$, and the triple gives $\frac{n}{abc}=20$. By
  \eqref{sieve} the count is
  $$n-620+200-20=160=n\left(1-\frac1a\right)\left(1-\frac1b\right)\left(1-\frac1c\right).$$

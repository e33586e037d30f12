kind: theorem
title: Inclusion and exclusion
tags: [combinatorics]
provenance: {statement: ai-adapted, proof: ai-generated}
statement: |
  Each of finitely many objects has some of finitely many faults. For a set $S$ of faults, let $N(S)$
  count the objects that have at least those. Then the number of faultless objects is
  $$\sum_S(-1)^{|S|}N(S). \label{sieve}$$
given: An object, and the set $T$ of its faults.
technique: counting
steps:
  '1.1':
    by: [given]
    text: The object adds $(-1)^{|S|}$ to the sum for each subset $S$ of $T$.
  '2.1':
    by: ['1.1']
    text: |
      If $T$ is empty, step 1.1 counts the object once. Otherwise fix a fault in $T$. Adding or
      removing it pairs off the subsets with opposite signs, and the object is not counted at all.
sources:
  - cite: stanley
    locator: Section 2.1

kind: theorem
title: Fermat's little theorem
tags: [number-theory]
provenance: {statement: ai-adapted, proof: ai-generated}
statement: |
  If $p$ is prime, then $a^p\equiv a\pmod p$ for every integer $a$.
given: A prime $p$. Only the remainder of $a$ matters, so take $a$ to be positive.
technique: counting
steps:
  '1.1':
    by: [given]
    text: |
      Colour $p$ beads on a ring with $a$ colours. Of the $a^p$ colourings, $a^p-a$ use more than a
      single colour.
  '1.2':
    by: [given]
    text: |
      The least turn that restores a colouring divides $p$, so it is a turn by a single bead or by
      the whole ring. In the first case all the beads are alike.
  '2.1':
    by: ['1.1', '1.2']
    text: |
      By step 1.2, turning the ring sorts the mixed colourings of step 1.1 into groups of exactly
      $p$. So $p$ divides $a^p-a$.
proofs:
  - title: By induction
    provenance: ai-generated
    given: A prime $p$. As before, take $a$ to be positive.
    facts:
      F1: |
        The binomial theorem: $(a+1)^p$ is the sum of $\binom pk a^k$ over $0\le k\le p$.
    technique: induction on $a$
    steps:
      '1.1':
        by: [given]
        text: |
          For $0<k<p$, the prime $p$ divides $p!$ but neither $k!$ nor $(p-k)!$. So it divides
          $\binom pk$.
      '2.1':
        by: [F1, '1.1']
        text: |
          By step 1.1, only the first and the last term of [F1] matter:
          $$(a+1)^p\equiv a^p+1\pmod p. \label{freshman}$${for p \in primes(12), a \in \{1,\dots,12\}}
      '3.1':
        by: ['2.1']
        text: |
          The statement holds for $a=1$, and \eqref{freshman} carries it from $a$ to $a+1$.
trials:
  sizes: [1]
  count: 20
  draw: {a: 'integer(-1000, 1000)'}
  check:
    - a^p \equiv a \pmod p; for p \in primes(20)
sources:
  - cite: hardy-wright
    locator: Chapter VI

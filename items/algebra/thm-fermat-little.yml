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
trials:
  sizes: [1]
  count: 20
  draw: {a: 'integer(-1000, 1000)'}
  check:
    - a^p \equiv a \pmod p; for p \in primes(20)
sources:
  - title: G. H. Hardy and E. M. Wright, An Introduction to the Theory of Numbers, Oxford University Press
    locator: Chapter VI

kind: theorem
title: An irreducible, aperiodic chain forgets where it started
short: Convergence
landmark: true
tags: [markov-chains]
provenance: {statement: ai-adapted}
proved_here: false
deps: [def-irreducible, def-invariant-distribution]
statement: |
  An [[def-irreducible|irreducible]] chain on finitely many states has exactly one
  [[def-invariant-distribution|invariant distribution]] $\pi$. If the chain is also aperiodic, then
  $\mu P^n$ tends to $\pi$ from every starting distribution $\mu$.

  The gap that is left is measured by the **total variation distance**: the most by which the two
  distributions disagree on any event.
sources:
  - cite: levin-peres-wilmer
    locator: Section 1.5 and Theorem 4.9

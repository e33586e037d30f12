kind: definition
title: Irreducibility and period
short: Irreducible, period
tags: [markov-chains]
provenance: {statement: ai-adapted}
deps: [def-transition-matrix]
statement: |
  A state $x$ **reaches** $y$ if some [[def-transition-matrix|$n$-step probability]] $P^n(x,y)$ is
  positive. The chain is **irreducible** if every state reaches every other.

  The **period** of a state is the greatest common divisor of the numbers of steps in which the
  chain can return to it. The chain is **aperiodic** if every state has period one.
sources:
  - cite: levin-peres-wilmer
    locator: Section 1.3

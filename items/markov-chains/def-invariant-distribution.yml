kind: definition
title: Invariant distributions
short: Invariant distribution
landmark: true
tags: [markov-chains]
provenance: {statement: ai-adapted}
deps: [def-transition-matrix]
statement: |
  A distribution $\pi$ is **invariant**, or **stationary**, for a kernel $P$ if a step from a state
  drawn from $\pi$ ends in a state drawn from $\pi$:
  $$\int P(x,A)\,\pi(dx)=\pi(A)\quad\text{for every event }A.$$
  For a [[def-transition-matrix|transition matrix]] this reads $\pi P=\pi$.
sources:
  - cite: levin-peres-wilmer
    locator: Section 1.5, for finite chains
  - cite: tierney

kind: algorithm
title: The Gibbs sampler on two coordinates
short: Gibbs sampler
landmark: true
tags: [markov-chains, monte-carlo]
provenance: {statement: ai-adapted}
deps: [def-transition-matrix]
defines:
  G_k(x,y): |
    \begin{cases}
      \pi(y) / \sum_z \pi(z) indicator(z_{3-k} = x_{3-k}) & y_{3-k} = x_{3-k} \\
      0 & \text{otherwise}
    \end{cases}
statement: |
  Let the states be pairs, and let the target $\pi$ give each positive mass. The **Gibbs update** of
  coordinate $k$ keeps the other coordinate and redraws this one from its conditional distribution
  under $\pi$. Call its [[def-transition-matrix|transition matrix]] $G_k$.

  A **random scan** tosses a fair coin to choose the coordinate, and has the matrix $(G_1+G_2)/2$. A
  **systematic scan** updates one and then the other, and has the matrix $G_1G_2$.
sources:
  - cite: geman-geman

kind: algorithm
title: The Metropolis–Hastings kernel
short: Metropolis–Hastings kernel
landmark: true
tags: [markov-chains, monte-carlo]
provenance: {statement: ai-adapted}
deps: [lem-acceptance-ratio, prop-counting-measure]
statement: |
  Take a target $\pi$, a proposal $Q$ and their [[lem-acceptance-ratio|acceptance probability]]
  $\alpha$. To step from $x$:

  1. Draw a candidate $y$ from $Q(x,\cdot)$.
  2. With probability $\alpha(x,y)$, accept it and move to $y$.
  3. Otherwise reject it, and stay at $x$.

  The **rejected mass** $r(x)$ is the chance of the last outcome, that is, the integral of
  $Q(x,y)(1-\alpha(x,y))$ over $y$. The step has the kernel
  $$P(x,A)=\int_A Q(x,y)\alpha(x,y)\,\lambda(dy)+r(x)\,\delta_x(A).$$
  On a finite space with [[prop-counting-measure|counting measure]], the rejected mass is
  $r(x)=\sum_y Q(x,y)(1-\alpha(x,y))${let}, and the kernel is the matrix
  $$P(x,y)=\begin{cases}
    Q(x,y)\alpha(x,y) & \text{if } y \ne x, \\
    Q(x,x) + r(x) & \text{if } y = x.
  \end{cases}$${let}
remarks: |
  The diagonal is more than the rejected mass whenever the proposal can suggest staying put. Such a
  suggestion is always accepted.
sources:
  - cite: hastings
  - cite: tierney

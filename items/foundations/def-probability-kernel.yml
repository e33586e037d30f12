kind: definition
title: Measure kernels and probability kernels
short: Probability kernel
landmark: true
tags: [measure-theory, probability]
provenance: {statement: ai-adapted}
deps: [def-probability-measure]
statement: |
  A **measure kernel** $K$ on a space $X$ gives a mass $K(x,A)$ to each point $x$ and measurable set
  $A$. For a fixed point it is a measure, and for a fixed set it is a measurable function of the
  point.

  It is a **probability kernel** if each $K(x,\cdot)$ is a
  [[def-probability-measure|probability measure]]. Read $K(x,A)$ as the chance that a step from $x$
  lands in $A$.
sources:
  - cite: kallenberg
    locator: Chapter 1

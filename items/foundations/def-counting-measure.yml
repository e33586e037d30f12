kind: definition
title: Counting measure
tags: [measure-theory]
provenance: {statement: ai-adapted}
statement: |
  On any set $X$, **counting measure** gives a subset $A$ the mass $c(A)$: the number of its
  elements if $A$ is finite, and $\infty$ if not.
sources:
  - cite: folland
    locator: Section 1.3

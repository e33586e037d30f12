kind: definition
title: Counting measure
tags: [measure-theory]
provenance: {statement: ai-adapted}
statement: |
  On any set $X$, **counting measure** gives a subset $A$ the mass $c(A)$: the number of its
  elements if $A$ is finite, and $\infty$ if not.
sources:
  - title: "G. B. Folland, Real Analysis: Modern Techniques and Their Applications, 2nd edition, Wiley, 1999"
    locator: Section 1.3

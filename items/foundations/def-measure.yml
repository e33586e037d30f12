kind: definition
title: Measures and densities
short: Measure
landmark: true
tags: [measure-theory]
provenance: {statement: ai-adapted}
deps: [def-standard-borel]
statement: |
  A **measure** $\mu$ gives each set of a [[def-standard-borel|sigma-algebra]] a mass in
  $[0,\infty]$. The empty set has no mass, and the masses of a sequence of disjoint sets add up:
  $$\mu\Bigl(\bigcup_n A_n\Bigr)=\sum_n\mu(A_n).$$
  A measurable function $f$ with no negative value is a **density** of $\mu$ with respect to another
  measure $\lambda$ if $\mu(A)=\int_A f\,d\lambda$ for every measurable set $A$.
sources:
  - cite: folland
    locator: Sections 1.3 and 3.2

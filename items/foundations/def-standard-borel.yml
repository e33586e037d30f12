kind: definition
title: Standard Borel spaces
tags: [measure-theory]
provenance: {statement: ai-adapted}
deps: [def-polish-space]
statement: |
  A **sigma-algebra** on a set $X$ is a family of subsets, called measurable, that contains $X$ and
  is closed under complements and countable unions. The **Borel** sigma-algebra of a topology is the
  smallest that contains the open sets.

  A set with a sigma-algebra is a **standard Borel space** if that sigma-algebra is the Borel one
  of some [[def-polish-space|Polish]] topology on the set.
remarks: |
  In a finite discrete space every subset is open. A finite set with all its subsets is therefore
  standard Borel, and every function on it is measurable.
sources:
  - cite: kechris
    locator: Section 12

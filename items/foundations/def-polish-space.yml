kind: definition
title: Polish spaces
tags: [topology]
provenance: {statement: ai-adapted}
statement: |
  A topological space is **Polish** if it is separable and completely metrizable: it has a countable
  dense subset, and its open sets are those of some metric in which every Cauchy sequence converges.
remarks: |
  The real line is Polish. So is a finite set with the discrete metric, which puts distinct points
  at unit distance: the set is dense in itself, and a Cauchy sequence is eventually constant.
sources:
  - cite: kechris
    locator: Section 3

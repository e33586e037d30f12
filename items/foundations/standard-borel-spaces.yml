kind: page
title: Choice and standard Borel spaces
summary: |
  The ground rules. We allow the axiom of choice, and we do probability on spaces that are tame
  enough to carry a complete, separable metric. Every finite set is one of them.
items: [ax-choice, def-polish-space, def-standard-borel]

kind: axiom
title: The axiom of choice
short: Choice
tags: [set-theory]
provenance: {statement: ai-adapted}
statement: |
  If none of the sets $A_i$, for $i\in I$, is empty, then some function $f$ on $I$ picks an element
  $f(i)\in A_i$ from each. We call this axiom **AC**.
remarks: |
  Finitely many choices can be made without it. Measure theory often makes countably many at once,
  so the general results of this library assume it, and an example that quotes them says so.
sources:
  - cite: jech

kind: example
title: Every sign that a claim can carry
provenance: {statement: ai-generated}
statement: |
  Recomputed: $2+3=5$, and [twelve]{= 3\cdot4}. False on purpose: $2+2=4=5${false}.
  In another arithmetic: $1+1=0${mod 2}. In every case: $n^2\ge n${for n \in \{1,\dots,20\}}.
  In part: $x=2\cdot3=6$. Undecided: $f(2)=g(3)$. Quoted: $0.47${skip taken from a table}.
  Compare [[fs-all-odd]].
trials:
  sizes: [2, 3]
  count: 20
  draw: {M: stochastic}
  check: [stochastic(M)]

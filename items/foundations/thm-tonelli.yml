kind: theorem
title: Tonelli's theorem
short: Tonelli
landmark: true
tags: [measure-theory]
provenance: {statement: ai-adapted}
proved_here: false
deps: [ax-choice, def-sigma-finite]
statement: |
  Assume [[ax-choice|AC]]. Let $\lambda$ be a [[def-sigma-finite|sigma-finite]] measure on $X$, and
  let $f$ be a measurable function on $X\times X$ with no negative value. Integrating out either
  variable leaves a measurable function of the other, and the order does not matter:
  $$\iint f(x,y)\,\lambda(dy)\,\lambda(dx)=\iint f(x,y)\,\lambda(dx)\,\lambda(dy).$$
remarks: |
  On a finite set this says that a table has the same total by rows as by columns.
sources:
  - cite: folland
    locator: Theorem 2.37

kind: example
title: A chi-square test of a die
provenance: {statement: ai-generated, proof: ai-generated}
defines:
  m: samplemean(c)
  T: 5\,samplevar(c)/m
  p: 1-chisqcdf(T,5)
statement: |
  The faces of a die come up $c=(8,12,9,11,6,14)${let} times. Pearson's test gives the p-value
  $p\approx0.521$, so these counts are no evidence against a fair die.
figures:
  - density(\chi^2_5, [T, \infty))
given: For a fair die, the statistic has roughly the chi-square law, with a degree of freedom fewer than there are faces.
steps:
  '1.1':
    by: [algebra]
    text: |
      Each face is expected $m=10$ times. The squared deviations, divided by this, add up to $T=4.2$.
  '2.1':
    by: [given, '1.1', algebra]
    text: The tail beyond it has probability $1-\operatorname{chisqcdf}(T,5)\approx0.521$.

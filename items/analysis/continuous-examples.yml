kind: page
title: Continuous examples
summary: |
  An integral and a series, then the continuous laws at work: updating a prior, sampling from a
  target, and weighing data.
examples:
  - ex-by-parts
  - ex-waiting-series
  - ex-beta-update
  - ex-gamma-update
  - ex-gibbs-normal
  - ex-importance-weights
  - ex-mean-interval
  - ex-fair-die

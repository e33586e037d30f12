kind: page
title: Measures and kernels
summary: |
  A measure spreads mass over a space, and a kernel does so once for each starting point. Counting
  measure turns integrals into sums, which lets one theorem serve both densities and matrices.
items:
  - def-measure
  - def-sigma-finite
  - def-counting-measure
  - prop-counting-measure
  - def-probability-measure
  - def-probability-kernel
  - thm-tonelli

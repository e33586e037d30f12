kind: page
title: Metropolis–Hastings kernels — Examples
summary: |
  Four chains small enough to work out by hand: a walk on a triangle, a proposal that ignores the
  present state, one that splits the space in two, and one whose only way to stand still is to be
  rejected. In each we find the acceptance probabilities, build the kernel and watch the flows
  balance. The third is a warning: an invariant target need not be the only invariant
  distribution, nor one that the chain can explore.
examples: [ex-mh-three-cycle, ex-mh-independence, ex-mh-disconnected, ex-mh-rejection]

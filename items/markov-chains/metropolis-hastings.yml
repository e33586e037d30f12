kind: page
title: Metropolis–Hastings kernels
summary: |
  You know a distribution up to a constant, and want to sample from it. Take any way of proposing
  moves, and turn down just enough of them to make the traffic between any two states equal. The
  distribution is then invariant. The rule is written once, in [[lem-acceptance-ratio|the lemma]]
  and [[alg-metropolis-hastings|the algorithm]] below, and
  [[metropolis-hastings-examples|the examples]] are recomputed from it.
items:
  - thm-metropolis
  - lem-acceptance-ratio
  - alg-metropolis-hastings
  - thm-metropolis-hastings
  - alg-gibbs
examples: [ex-gibbs]

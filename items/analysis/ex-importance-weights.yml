kind: example
title: Importance weights with infinite variance
provenance: {statement: ai-generated, proof: ai-generated}
constants: [e]
defines:
  w(x): e^{-x}/q(x)
  q(x): ae^{-ax}
statement: |
  The target is the standard exponential law, and the proposal $q$ is exponential with rate
  $a=3${let}. The weight $w$, the ratio of their densities, has a finite mean and an infinite variance.
figures:
  - plot(e^{-x}, q, w(x)^2q(x), 0, 2)
given: Moments of the weight are taken under the proposal.
steps:
  '1.1':
    by: [given, algebra]
    text: The mean weight is $\int_0^\infty w(x)q(x)\,dx=1$.
  '2.1':
    by: [given, algebra]
    text: |
      The proposal has the lighter tail, so the squared weight grows faster than its density falls:
      their product is a multiple of an exponential with the growth rate $a-2=1$. The first unit of
      length contributes $\int_0^1w(x)^2q(x)\,dx=\frac{e-1}3$ and each later one contributes more,
      so the mean square is infinite.

kind: theorem
title: The Metropolis–Hastings kernel is reversible and keeps its target
short: The target is invariant
landmark: true
tags: [markov-chains, monte-carlo]
provenance: {statement: ai-adapted, proof: ai-generated}
statement: |
  Assume [[ax-choice|AC]]. For any target $\pi$ and proposal $Q$ with a common density,
  [[alg-metropolis-hastings|the Metropolis–Hastings rule]] gives a probability kernel $P$ that is
  reversible for $\pi$. In particular, $\pi$ is invariant.
given: AC, densities $\pi$ and $Q$ with respect to a sigma-finite $\lambda$, and events $A$ and $B$.
facts:
  F1: |
    [[lem-acceptance-ratio]]: $\alpha$ is measurable, and the accepted flow
    $m(x,y)=\pi(x)Q(x,y)\alpha(x,y)$ is the smaller of the proposed flows between $x$ and $y$.
  F2: |
    [[alg-metropolis-hastings]]: accepted mass moves, and the rejected mass $r(x)$ stays at $x$.
  F3: |
    [[thm-tonelli]]: integrals of a function with no negative value can be taken in either order,
    and the inner one is measurable.
  F4: |
    [[lem-reversible-invariant]]: a kernel with a [[def-reversible|symmetric flow]] keeps its
    distribution.
technique: direct
steps:
  '1.1':
    by: [F1, F2, F3, given]
    text: |
      In [F2] the accepted and the rejected mass add up to all that was proposed, so $P(x,\cdot)$ is
      a distribution. By [F1] and [F3], $P(x,A)$ is measurable in $x$. Thus $P$ is a probability
      kernel.
  '1.2':
    by: [F1]
    text: |
      The smaller of two flows does not depend on which is named first, so [F1] gives
      $m(x,y)=m(y,x)$.
  '2.1':
    by: [F2, '1.1', algebra]
    text: |
      By [F2], the flow from $A$ to $B$ has an accepted and a rejected part:
      $$\int_A\int_B m(x,y)\,\lambda(dy)\,\lambda(dx)+\int_{A\cap B}\pi(x)r(x)\,\lambda(dx).$$
  '3.1':
    by: [F3, '1.2', '2.1']
    text: |
      Let $A$ and $B$ trade places in step 2.1. The first term is unchanged, by step 1.2 and [F3].
      The second sees only their intersection. So $P$ is reversible for $\pi$.
  '4.1':
    by: [F4, '3.1']
    text: |
      By [F4], $\pi$ is invariant.
remarks: |
  Nothing here says that the chain converges to $\pi$, or that $\pi$ is its only invariant
  distribution; see [[ex-mh-disconnected]]. For a symmetric proposal on a finite space, the
  theorem is [[thm-metropolis|Metropolis's]].
mentions: [ex-mh-disconnected, thm-metropolis]
trials:
  sizes: [1, 2, 3, 5]
  count: 40
  draw: {\pi: distribution, Q: stochastic}
  check:
    - stochastic(P)
    - reversible(P,\pi)
    - invariant(P,\pi)
sources:
  - cite: hastings
  - cite: tierney

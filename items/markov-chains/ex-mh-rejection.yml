kind: example
title: Standing still by rejection
short: Rejection
origin: pipeline
tags: [markov-chains, monte-carlo]
provenance: {statement: ai-generated, proof: ai-generated}
states: [0, 1]
inputs:
  Q: \begin{pmatrix} 0 & 1 \\ 1 & 0 \end{pmatrix}
statement: |
  Assume AC. On the states $0$ and $1$, aim for $\pi(0)=2/3${let} and $\pi(1)=1/3${let}, and always propose
  the other state. Then $\alpha(0,1)=1/2$ and $\alpha(1,0)=1$, which gives
  $$P=\begin{pmatrix} 1/2 & 1/2 \\ 1 & 0 \end{pmatrix}.$$
  The proposal [never]{check Q(x,x)=0; for x} suggests standing still, yet the chain stays at state
  $0$ with probability $1/2${= P(0,0)}. That loop is made
  [entirely of rejections]{check P(0,0)=r(0)}.
figures:
  - chain(P)
given: AC, and the target and the proposal above.
facts:
  A1: |
    [[ax-choice]]: from any family of nonempty sets, an element of each can be picked at once.
  F1: |
    [[def-standard-borel]] and [[def-polish-space]]: the discrete metric makes a finite set complete
    and separable, and makes all its subsets open. With all its subsets, it is standard Borel.
  F2: |
    [[def-counting-measure]] and [[prop-counting-measure]]: on a finite set, the masses of points
    are a density with respect to counting measure. That measure is finite there, and so
    sigma-finite ([[def-sigma-finite]]).
  F3: |
    [[def-transition-matrix]]: a kernel on a finite set is a matrix, with $Q(x,\{y\})$ in row $x$
    and column $y$.
  F4: |
    [[def-probability-measure]]: the masses of a distribution add up to one.
  F5: |
    [[def-probability-kernel]]: each state is given a distribution, in a measurable way. On a finite
    discrete space every function is measurable, so only the rows need checking.
  F6: |
    [[lem-acceptance-ratio]]: a move from $x$ to $y$ is accepted with probability $\alpha(x,y)$,
    which is $\min\{1,\pi(y)Q(y,x)/(\pi(x)Q(x,y))\}$, or one if the denominator vanishes.
  F7: |
    [[alg-metropolis-hastings]]: the chain moves to another state $y$ with probability
    $Q(x,y)\alpha(x,y)$, and the rejected mass $r(x)$ joins $Q(x,x)$ on the diagonal.
  F8: |
    [[thm-metropolis-hastings]]: the flow $\pi(x)P(x,y)$ is symmetric, and $\pi$ is invariant.
steps:
  '1.1':
    by: [F1, F4, given]
    text: |
      The two states form a standard Borel space by [F1]. The target masses add up to
      [one]{= \sum_x \pi(x)}, as [F4] requires.
  '1.2':
    by: [F2, F3, F5, given]
    text: |
      From either state, the proposal switches with probability
      [one]{= Q(x,y); for x, y where x \ne y}. By [F3] and [F5] it is a
      [probability kernel]{check stochastic(Q)}, and by [F2] it shares with the target a density
      with respect to counting measure.
  '2.1':
    by: [A1, F6, '1.2', algebra]
    text: |
      As $Q(0,1)=Q(1,0)=1$, the proposal drops out of [F6]:
      $$\alpha(0,1)=\min\left\{1,\frac{1/3}{2/3}\right\}=1/2,$$
      $$\alpha(1,0)=\min\left\{1,\frac{2/3}{1/3}\right\}=1.$$
      Of the mass that tries to leave state $0$, then, $1/2${= Q(0,1)\alpha(0,1)} is accepted and
      $1/2${= r(0)} is rejected.
  '3.1':
    by: [F7, F8, '2.1', algebra]
    text: |
      By [F7] the rejected mass stays behind, so $P(0,0)=1/2$ and $P(0,1)=1/2$, while $P(1,0)=1$ and
      $P(1,1)=0$. The flow between the states is $1/3${= \pi(x)P(x,y); for x, y where x \ne y} in
      each direction. This is [detailed balance]{check reversible(P,\pi)}, and the target is
      [invariant]{check invariant(P,\pi)}, in agreement with [F8].
reviews:
  - kind: judge
    actor: model
    verdict: pass
    by: Claude
    note: 'I recomputed every number with exact fractions and checked the steps and facts against the cited items. Step 1.2 is loosely worded: the proposal and the target share a reference measure, not a density.'
    date: 2027-01-04
    digest: v2:6a63f603c72c03a82e608c68bdfb7d33

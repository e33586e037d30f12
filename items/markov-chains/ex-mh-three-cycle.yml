kind: example
title: Random-walk Metropolis on three states
short: Three-state walk
origin: pipeline
tags: [markov-chains, monte-carlo]
provenance: {statement: ai-generated, proof: ai-generated}
states: [0, 1, 2]
states_mod: 3
inputs:
  Q: \begin{pmatrix} 0 & 1/2 & 1/2 \\ 1/2 & 0 & 1/2 \\ 1/2 & 1/2 & 0 \end{pmatrix}
statement: |
  Assume AC. Put the states $0$, $1$ and $2$ round a circle, with target masses $\pi(0)=1/2${let},
  $\pi(1)=1/3${let} and $\pi(2)=1/6${let}. A fair coin proposes a step to either side,
  $Q(x,x+1)=Q(x,x-1)=1/2${for x}, so the proposal is [symmetric]{check symmetric(Q)}. The
  Metropolis–Hastings kernel is
  $$P=\begin{pmatrix} 1/2 & 1/3 & 1/6 \\ 1/2 & 1/4 & 1/4 \\ 1/2 & 1/2 & 0 \end{pmatrix}.$$
  Each side of the triangle carries the same flow in both directions:

  - $\pi(0)P(0,1)=\pi(1)P(1,0)=1/6$,
  - $\pi(0)P(0,2)=\pi(2)P(2,0)=1/12$,
  - $\pi(1)P(1,2)=\pi(2)P(2,1)=1/12$.

  So the target is [invariant]{check invariant(P,\pi)}, as
  [[thm-metropolis-hastings|the theorem]] promises.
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
    by: [F1, given]
    text: |
      Give the three states the discrete metric. By [F1] they form a standard Borel space, in which
      every subset is an event.
  '1.2':
    by: [F2, F4, given]
    text: |
      The target masses add up to [one]{= \sum_x \pi(x)}, as [F4] requires. By [F2] they are the
      target's density with respect to counting measure.
  '1.3':
    by: [F3, F5, given]
    text: |
      The two neighbours of a state are different, since $x+1\not\equiv x-1\pmod 3${for x}. Between
      them they receive mass [one]{= Q(x,x+1)+Q(x,x-1); for x}, so by [F3] and [F5] the proposal is
      a [probability kernel]{check stochastic(Q)}.
  '2.1':
    by: [A1, F6, '1.2', '1.3', algebra]
    text: |
      Between distinct states $Q(x,y)=Q(y,x)=1/2${for x, y where x \ne y}, so the proposal cancels
      in [F6] and only the ratio of target masses is left. A move to a heavier state always goes
      through: $\alpha(1,0)=\alpha(2,0)=\alpha(2,1)=1$. For moves to a lighter one,
      $\alpha(0,1)=2/3$, $\alpha(0,2)=1/3$ and $\alpha(1,2)=1/2$. The rejected mass is therefore
      $1/2${= r(0)} at state $0$, $1/4${= r(1)} at state $1$ and $0${= r(2)} at state $2$.
  '3.1':
    by: [F7, '2.1', algebra]
    text: |
      Following [F7], scale each proposal by its acceptance probability and put the rejected mass on
      the diagonal. This gives the rows $(1/2,1/3,1/6)${= P(0,\cdot)},
      $(1/2,1/4,1/4)${= P(1,\cdot)} and $(1/2,1/2,0)${= P(2,\cdot)}, and each adds up to
      [one]{= \sum_y P(x,y); for x}.
  '4.1':
    by: [F8, '3.1', algebra]
    text: |
      Weight each row by its target mass. Above the diagonal this gives the flows
      $1/6${= \pi(0)P(0,1)}, $1/12${= \pi(0)P(0,2)} and $1/12${= \pi(1)P(1,2)}, and below it their
      mirror images. The flow is [symmetric]{check reversible(P,\pi)}, and $\pi P=\pi$, in
      agreement with [F8].
reviews:
  - kind: judge
    actor: model
    verdict: pass
    by: Claude
    note: I recomputed every number with exact fractions and checked the steps and facts against the cited items. I found no error.
    date: 2027-01-04
    digest: v2:9169dbbc5e3542e0ecf8a01fd3ac8df2

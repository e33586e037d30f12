kind: example
title: An independence sampler on two states
short: Independence sampler
origin: pipeline
tags: [markov-chains, monte-carlo]
provenance: {statement: ai-generated, proof: ai-generated}
states: [0, 1]
inputs:
  Q: \begin{pmatrix} 1/2 & 1/2 \\ 1/2 & 1/2 \end{pmatrix}
statement: |
  Assume AC. On the states $0$ and $1$, aim for $\pi(0)=3/4${let} and $\pi(1)=1/4${let} with a proposal that
  takes no notice of where the chain is: $Q(x,\{0\})=Q(x,\{1\})=1/2${for x}. The acceptance
  probabilities are $\alpha(0,1)=1/3$ and $\alpha(1,0)=1$, and the kernel is
  $$P=\begin{pmatrix} 5/6 & 1/6 \\ 1/2 & 1/2 \end{pmatrix}.$$
  A flow of $1/8${= \pi(x)P(x,y); for x, y where x \ne y} passes each way between the states.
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
      Each row of the proposal adds up to [one]{= \sum_y Q(x,y); for x}, so by [F3] and [F5] it is a
      [probability kernel]{check stochastic(Q)}. By [F2], counting measure gives the proposal and
      the target a common density.
  '2.1':
    by: [A1, F6, '1.2', algebra]
    text: |
      All proposals are [equally likely]{check Q(x,y)=Q(0,0); for x, y}, so they cancel in [F6]:
      $$\alpha(0,1)=\min\left\{1,\frac{1/4}{3/4}\right\}=1/3,$$
      $$\alpha(1,0)=\min\left\{1,\frac{3/4}{1/4}\right\}=1.$$
  '3.1':
    by: [F7, '2.1', algebra]
    text: |
      From state $0$, the mass that is proposed for state $1$ and accepted is
      $(1/2)(1/3)=1/6${= Q(0,1)\alpha(0,1)}. The other $5/6${= P(0,0)} stays, though only
      $1/3${= r(0)} was rejected: the rest never asked to leave. From state $1$ nothing is
      [rejected]{check r(1)=0}, so $1/2${= Q(1,0)\alpha(1,0)} moves and $1/2${= Q(1,1)\alpha(1,1)}
      stays. By [F7] these are the entries of $P$.
  '4.1':
    by: [F8, '3.1', algebra]
    text: |
      The two flows are $\pi(0)P(0,1)=(3/4)(1/6)=1/8$ and $\pi(1)P(1,0)=(1/4)(1/2)=1/8$. So the
      kernel is [reversible]{check reversible(P,\pi)} and the target is
      [invariant]{check invariant(P,\pi)}, in agreement with [F8].
reviews:
  - kind: judge
    actor: model
    verdict: pass
    by: Claude
    note: 'I recomputed every number with exact fractions and checked the steps and facts against the cited items. The ''common density'' of step 1.2 is the library''s loose phrase for densities with respect to one measure.'
    date: 2027-01-04
    digest: v2:66d1289c347e7a7d32f18a0aeff712fe

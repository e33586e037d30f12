kind: example
title: A proposal that splits the space
short: Disconnected proposal
origin: pipeline
tags: [markov-chains, monte-carlo]
provenance: {statement: ai-generated, proof: ai-generated}
states: [0, 1, 2]
inputs:
  \pi: (1/3, 1/3, 1/3)
  Q: \begin{pmatrix} 0 & 1 & 0 \\ 1 & 0 & 0 \\ 0 & 0 & 1 \end{pmatrix}
defines:
  \delta_2: point(2)
statement: |
  Assume AC. Let the target on the states $0$, $1$ and $2$ be [uniform]{check \pi=uniform(3)}, and
  let the proposal swap the first two states and leave the last alone: $Q(0,1)=Q(1,0)=Q(2,2)=1$.
  Every proposal is accepted, so $P=Q$.

  The target is [invariant]{check invariant(P,\pi)}, but [so is]{check invariant(P,\delta_2)} the
  point mass $\delta_2$. A chain that starts in $\{0,1\}$
  [never visits]{check not reaches(P,x,2); for x \in \{0,1\}} state $2$, however long it runs,
  although the target puts [a third]{= \pi(2)} of its mass there.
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
      The three states form a standard Borel space by [F1]. The target masses add up to
      [one]{= \sum_x \pi(x)}, as [F4] requires.
  '1.2':
    by: [F2, F3, F5, given]
    text: |
      Each row of the proposal has exactly [one]{= |\{y \in states : Q(x,y) \ne 0\}|; for x} nonzero
      entry, equal to [one]{= \max(Q(x,\cdot)); for x}. By [F3] and [F5] it is a
      [probability kernel]{check stochastic(Q)}, and by [F2] it shares with the target a density
      with respect to counting measure.
  '2.1':
    by: [A1, F6, '1.2', algebra]
    text: |
      The moves that can be proposed are
      $\{(0,1),(1,0),(2,2)\}${= \{(x,y) \in states \times states : Q(x,y) > 0\}}. Each is as likely
      as its reverse, $Q(x,y)=Q(y,x)${for x, y where Q(x,y) > 0}, and joins states of
      [equal mass]{check \pi(x)=\pi(y); for x, y where Q(x,y) > 0}. So [F6] accepts each with
      probability [one]{= \alpha(x,y); for x, y where Q(x,y) > 0}.
  '3.1':
    by: [F7, F8, '2.1', algebra]
    text: |
      With nothing rejected, [F7] gives
      $$P=Q=\begin{pmatrix} 0 & 1 & 0 \\ 1 & 0 & 0 \\ 0 & 0 & 1 \end{pmatrix}.$$
      This is a [permutation matrix]{check stochastic(P) and P P^T=identity(3)}, so its columns too
      add up to [one]{= \sum_x P(x,y); for y}, and $\pi P=\pi$, in agreement with [F8]. As state $2$
      is [never left]{check P(2,2)=1}, also $\delta_2P=\delta_2$, and $\delta_2\ne\pi$.
      [No path]{check not reaches(P,x,2) and not reaches(P,2,x); for x \in \{0,1\}} leads from
      $\{0,1\}$ to $\{2\}$ or back, so the chain is [not irreducible]{check not irreducible(P)}.
reviews:
  - kind: judge
    actor: model
    verdict: pass
    by: Claude
    note: 'I recomputed every number with exact fractions and checked the steps and facts against the cited items. Two small blemishes: step 1.2 says a density is shared where only the reference measure is, and step 3.1 uses ''irreducible'' without citing a definition.'
    date: 2027-01-04
    digest: v2:33e7ff42dbc4e2357db59c91dcd744b3

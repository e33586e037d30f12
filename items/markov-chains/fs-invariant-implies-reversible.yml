kind: false-statement
title: An invariant distribution is always in detailed balance
short: Invariant, so reversible?
tags: [markov-chains]
provenance: {statement: ai-generated, proof: ai-generated}
states: [a, b, c]
inputs:
  P: \begin{pmatrix} 0 & 3/4 & 1/4 \\ 1/4 & 0 & 3/4 \\ 3/4 & 1/4 & 0 \end{pmatrix}
  \pi: (1/3, 1/3, 1/3)
statement: |
  If a distribution is invariant for a transition matrix, then the matrix is reversible for it. In
  other words, [[lem-reversible-invariant|the lemma]] has a converse.
mentions: [lem-reversible-invariant]
figures:
  - chain(P)
  - heatmap(flow(P,\pi))
given: |
  A roundabout with exits $a$, $b$ and $c$. A driver goes on to the next exit with probability
  $P(a,b)=3/4$, and otherwise back to the last. Let $\pi$ be uniform.
facts:
  F1: |
    [[def-invariant-distribution]]: each state receives as much mass as it had.
  F2: |
    [[def-reversible]]: each pair of states exchanges equal masses.
technique: counterexample
steps:
  '1.1':
    by: [F1, given]
    text: |
      Every column of $P$ adds up to [one]{= \sum_x P(x,y); for y}, so $\pi P=\pi$, as [F1] asks.
  '1.2':
    by: [F2, given]
    text: |
      [F2] would need $\pi(a)P(a,b)=\pi(b)P(b,a)${false}. But the left side is
      $1/4${= \pi(a)P(a,b)} and the right is $1/12${= \pi(b)P(b,a)}.
  '2.1':
    by: ['1.1', '1.2']
    text: |
      So $\pi$ is invariant and the chain is [not reversible]{check not reversible(P,\pi)}. A steady
      current of $1/6${= \pi(a)P(a,b)-\pi(b)P(b,a)} runs round the circle, and piles up nowhere.

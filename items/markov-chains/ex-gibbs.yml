kind: example
title: Gibbs sampling two spins that like to agree
short: Two spins
tags: [markov-chains, monte-carlo]
provenance: {statement: ai-generated, proof: ai-generated}
states: ['(0,0)', '(0,1)', '(1,0)', '(1,1)']
defines:
  \pi: normalise(w)
  R: (G_1 + G_2)/2
  S: G_1 G_2
statement: |
  Two spins are each down or up, and would rather agree: the states $(0,0)$, $(0,1)$, $(1,0)$ and
  $(1,1)$ have the weights $w=(3,1,1,3)${let}, so the target is $\pi=(3/8,1/8,1/8,3/8)$. The random scan
  $R$ and the systematic scan $S$ [both keep it]{check invariant(R,\pi) and invariant(S,\pi)}, but
  [only the first is reversible]{check reversible(R,\pi) and not reversible(S,\pi)}.
figures:
  - chain(R)
  - heatmap(S)
facts:
  F1: |
    [[alg-gibbs]]: $G_k$ redraws coordinate $k$, given the other.
  F2: |
    [[lem-reversible-invariant]]: an update with symmetric flows keeps the target.
steps:
  '1.1':
    by: [F1, given]
    text: |
      By [F1] a redrawn spin copies its neighbour with probability $3/4${= G_1((1,0),(0,0))},
      whatever it was before. Averaging the two updates gives
      $$R=\begin{pmatrix} 3/4 & 1/8 & 1/8 & 0 \\ 3/8 & 1/4 & 0 & 3/8 \\ 3/8 & 0 & 1/4 & 3/8 \\ 0 & 1/8 & 1/8 & 3/4 \end{pmatrix}.$$
  '2.1':
    by: [F2, '1.1', algebra]
    text: |
      Each update is [reversible]{check reversible(G_1,\pi) and reversible(G_2,\pi)}: any flip that
      it can make carries the flow $3/32${= \pi(x)G_1(x,y); for x, y where x \ne y and G_1(x,y) > 0}.
      Their average is then reversible too. By [F2] each update keeps $\pi$, and so $\pi R=\pi$ and
      $\pi S=\pi$.
  '3.1':
    by: ['1.1', algebra]
    text: |
      A sweep has a direction, though. From state $(0,0)$ to state $(0,1)$ it carries the flow
      $9/128${= \pi((0,0)) S((0,0),(0,1))}, and back only $3/128${= \pi((0,1)) S((0,1),(0,0))}.

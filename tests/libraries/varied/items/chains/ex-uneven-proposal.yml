kind: example
title: An uneven proposal on two states
provenance: {statement: ai-generated, proof: ai-generated}
states: [0, 1]
inputs:
  \pi: (3/5, 2/5)
  Q: \begin{pmatrix} 1/4 & 3/4 \\ 1/2 & 1/2 \end{pmatrix}
statement: |
  Take $\pi(0)=3/5$ and $\pi(1)=2/5$, and propose a switch with probability
  $Q(0,1)=3/4$ from state $0$ and $Q(1,0)=1/2$ from state $1$. The kernel is
  $$P=\begin{pmatrix} 2/3 & 1/3 \\ 1/2 & 1/2 \end{pmatrix},$$
  and it is [reversible]{check reversible(P,\pi)}.
given: The target and the proposal above.
facts:
  F1: |
    [[lem-acceptance]] gives the accepted and the rejected mass.
  F2: |
    [[alg-kernel]]: rejected mass stays where it is.
steps:
  1.1:
    by: [F1, given]
    text: |
      By [F1], $\alpha(0,1)=\frac{(2/5)(1/2)}{(3/5)(3/4)}=4/9$ and $\alpha(1,0)=1$,
      so mass $5/12${= r(0)} is rejected at state $0$.
  2.1:
    by: [F2, 1.1, algebra]
    text: |
      Then [F2] gives $P(0,0)=1/4+5/12=2/3$, and each row adds up to
      [one]{= \sum_y P(x,y); for x}.
  3.1:
    by: [2.1, algebra]
    text: |
      By step 2.1 both flows between the states are $1/5${= \pi(x)P(x,y); for x, y where x \ne y},
      and so $\pi P=\pi$.
figures: [chain(P), bars(\pi)]
aliases: [ex-old-name]
reviews:
  - {kind: judge, actor: model, verdict: pass, by: a model, date: 2026-08-21}
  - {kind: audit, actor: model, verdict: pass, by: an earlier model, digest: 0000000000000000}

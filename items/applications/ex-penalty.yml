kind: example
title: Where to aim a penalty
short: Penalty kick
tags: [game-theory]
provenance: {statement: ai-generated, proof: ai-generated}
states: [L, R]
defines:
  p: normalise(solve(A^T, (1,1)))
  q: normalise(solve(A, (1,1)))
  v: (pA) \cdot q
statement: |
  A striker shoots left or right, and at the same instant the keeper dives. With a row for each shot
  and a column for each dive, suppose that the chances of a goal are
  $$A=\begin{pmatrix} 0.6 & 0.9 \\ 0.8 & 0.3 \end{pmatrix}.$${let}
  Her safest plan is to shoot left with probability $p(L)=5/8$, and the keeper's is to dive
  left with probability $q(L)=3/4$. She then scores [67.5%]{= v} of her penalties.
figures:
  - heatmap(A)
  - bars(p)
steps:
  '1.1':
    by: [given]
    text: |
      A predictable striker is sure of only $\max_x\min_y A(x,y)=0.6$, while a predictable keeper
      can be beaten with probability $\min_y\max_x A(x,y)=0.8$. The gap is the worth of surprise.
  '2.1':
    by: [given, algebra]
    text: |
      With the mixture $p=(5/8,3/8)$ she scores equally often against either dive:
      $pA=(0.675,0.675)$.
  '2.2':
    by: [given, algebra]
    text: |
      With the mixture $q=(3/4,1/4)$ the keeper concedes equally often to either shot:
      $Aq=(0.675,0.675)$.
  '3.1':
    by: ['2.1', '2.2']
    text: |
      By step 2.1 she can guarantee the rate $v=0.675$, and by step 2.2 the keeper can hold her to
      it. Neither gains by changing.

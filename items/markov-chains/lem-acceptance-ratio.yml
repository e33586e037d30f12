kind: lemma
title: The acceptance ratio for a common density
short: Acceptance ratio
landmark: true
tags: [markov-chains, monte-carlo]
provenance: {statement: ai-adapted, proof: ai-generated}
deps: [def-standard-borel, def-sigma-finite, def-probability-kernel]
statement: |
  On a [[def-standard-borel|standard Borel space]], let a **target** distribution and a **proposal**
  [[def-probability-kernel|kernel]] have finite, jointly measurable densities $\pi(x)$ and $Q(x,y)$
  with respect to the same [[def-sigma-finite|sigma-finite]] measure $\lambda$.

  The **acceptance probability** of a move from $x$ to $y$ is
  $$\alpha(x,y)=\begin{cases}
    \min\left\{1,\frac{\pi(y)Q(y,x)}{\pi(x)Q(x,y)}\right\} & \text{if } \pi(x)Q(x,y)>0, \\
    1 & \text{otherwise}.
  \end{cases}$${let}
  This function is measurable, and it cuts the proposed flow down to the smaller of its two
  directions:
  $$\pi(x)Q(x,y)\alpha(x,y)=\min\{\pi(x)Q(x,y),\ \pi(y)Q(y,x)\}.$$
given: States $x$ and $y$, with forward flow $u=\pi(x)Q(x,y)$ and backward flow $v=\pi(y)Q(y,x)$.
technique: cases
steps:
  '1.1':
    by: [given, algebra]
    text: |
      If $u$ is positive it can be brought inside the minimum, which turns $u\min\{1,v/u\}$ into
      $\min\{u,v\}$.
  '1.2':
    by: [given]
    text: |
      If $u$ is zero, then so is $u\,\alpha(x,y)$. So is $\min\{u,v\}$, as $v$ is not negative.
  '2.1':
    by: ['1.1', '1.2']
    text: |
      Steps 1.1 and 1.2 give the equation in every case. Finally $u$ and $v$ are measurable
      functions of the pair $(x,y)$, and $\alpha$ is made from them by a quotient, a minimum and a
      choice between two measurable cases.
remarks: |
  The value chosen for a move with no forward flow is a convention: a chain that starts from the
  target almost surely never proposes such a move.
sources:
  - cite: hastings
  - cite: tierney

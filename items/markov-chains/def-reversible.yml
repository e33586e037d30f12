kind: definition
title: Flows and reversibility
short: Reversibility
landmark: true
tags: [markov-chains]
provenance: {statement: ai-adapted}
deps: [def-transition-matrix]
statement: |
  Draw a state from $\pi$ and take a step of the kernel $P$. The **flow** from $A$ to $B$ is the
  chance $\int_A P(x,B)\,\pi(dx)$ of starting in $A$ and landing in $B$. The kernel is **reversible**
  for $\pi$ if this always equals the flow from $B$ to $A$.

  For a [[def-transition-matrix|transition matrix]] it is enough to compare single states, which
  gives the equations of **detailed balance**:
  $$\pi(x)P(x,y)=\pi(y)P(y,x).$$
remarks: |
  A film of such a chain, started from $\pi$, looks the same when it is run backwards.
sources:
  - cite: levin-peres-wilmer
    locator: Section 1.6, for finite chains
  - cite: tierney

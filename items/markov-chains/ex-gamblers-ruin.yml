kind: example
title: Gambler's ruin, and why to bet boldly
short: Gambler's ruin
tags: [markov-chains]
provenance: {statement: ai-generated, proof: ai-generated}
states: [0, 1, 2, 3, 4]
defines:
  \rho: (1-p)/p
  P(x,y): |
    \begin{cases}
      1 & x = y \text{ and } x \in \{0,N\} \\
      p & y = x+1 \text{ and } 0 < x < N \\
      1-p & y = x-1 \text{ and } 0 < x < N \\
      0 & \text{otherwise}
    \end{cases}
  h(x): hitprob(P,x,N)
statement: |
  You need $N=4${let} coins for the bus home and have half that many. A stranger offers bets at even
  stakes, which you win with probability $p=2/5${let}. Staking a coin at a time, you reach the fare
  before going broke with probability $h(2)=4/13$, or about [31%]{\approx h(2)}. Staking everything at
  once gets you home [40%]{= p} of the time. In an unfair game, caution only gives the odds longer
  to work.
figures:
  - chain(P)
  - bars(h)
given: Your fortune is the state, and $h(x)$ is the chance of reaching $N$ from $x$.
facts:
  F1: |
    [[lem-first-step]]: a function with the right values where play stops, and which is elsewhere
    its own average after a step, is the expected reward.
steps:
  '1.1':
    by: [F1, given]
    text: |
      Play stops in $\{0,4\}${= absorbing(P)}, with $h(0)=0$ and $h(4)=1$. In between, [F1] gives
      $h(x)=p\,h(x+1)+(1-p)\,h(x-1)${for x where 0 < x < N}.
  '2.1':
    by: ['1.1', algebra]
    text: |
      Rearranged, step 1.1 says that each coin is worth $\rho=(1-p)/p=3/2$ times the one before:
      $h(x+1)-h(x)=\rho\cdot(h(x)-h(x-1))${for x where 0 < x < N}.
  '3.1':
    by: ['1.1', '2.1', algebra]
    text: |
      Add up this geometric progression and scale it to fit the two ends:
      $$h(x)=\frac{\rho^x-1}{\rho^N-1}.$${for x}
      In particular $h(2)=\frac{5/4}{65/16}=4/13$, and $h(2)<p$.
remarks: |
  The cautious game does last longer: $50/13${= hittime(P,2,\{0,N\})} bets, on average.

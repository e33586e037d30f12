kind: example
title: How long a forecast is worth having
short: Weather
tags: [markov-chains]
provenance: {statement: ai-generated, proof: ai-generated}
states: ['\text{sun}', '\text{rain}']
defines:
  P(\text{sun},\text{sun}): 1-P(\text{sun},\text{rain})
  P(\text{rain},\text{rain}): 1-P(\text{rain},\text{sun})
  \pi: stationary(P)
statement: |
  In a certain town a sunny day is followed by rain with probability
  $P(\text{sun},\text{rain})=1/5${let}, and a rainy day by sun with probability
  $P(\text{rain},\text{sun})=2/5${let}. In the long run [two thirds]{= \pi(\text{sun})} of the days are
  sunny. If it rains today, the chance of sun a week from now is already
  $P^7(\text{rain},\text{sun})\approx0.666$: today's weather says next to nothing about next week's.
figures:
  - chain(P)
  - convergence(P, point(\text{rain}))
facts:
  F1: |
    [[thm-chain-convergence]]: it tends to its only invariant distribution.
steps:
  '1.1':
    by: [given, algebra]
    text: |
      The distribution $\pi=(2/3,1/3)$ is invariant, because it sends the same mass
      $2/15${= \pi(x)P(x,y); for x, y where x \ne y} in each direction.
  '2.1':
    by: [F1, '1.1']
    text: |
      Any weather can follow any other, so the chain is [irreducible]{check irreducible(P)} and
      [aperiodic]{check aperiodic(P)}. By [F1] every forecast tends to $\pi$.
  '3.1':
    by: ['2.1', algebra]
    text: |
      The eigenvalues of $P$ are $\{1,2/5\}${= eigenvalues(P)}, and the smaller is the share of the
      gap that survives each night:
      $$P^n(\text{rain},\text{sun})=\frac23-\frac23\left(\frac25\right)^n.$${for n \in \N}

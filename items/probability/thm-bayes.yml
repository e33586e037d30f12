kind: theorem
title: Bayes's rule
tags: [probability]
provenance: {statement: ai-adapted, proof: ai-generated}
statement: |
  Exactly one of finitely many hypotheses is true. Hypothesis $x$ has the **prior** probability
  $p(x)$, and under it an observation has the probability $L(x)$, its **likelihood**. Then the
  observation has probability $Z=\sum_x p(x)L(x)${let}. If this is positive, the **posterior** probability
  of $x$, given the observation, is $q(x)=p(x)L(x)/Z${let}.
given: The probability of $A$ given $B$ means that of both, divided by that of $B$.
facts:
  F1: |
    [[def-probability-measure]]: the probabilities of disjoint events add up.
technique: direct
steps:
  '1.1':
    by: [given]
    text: The chance that $x$ is true and the observation is made is $p(x)L(x)$.
  '2.1':
    by: [F1, '1.1']
    text: |
      The events of step 1.1 are disjoint, and together they are the observation. By [F1] it has
      probability $Z$, and dividing by this gives $q(x)$.
sources:
  - cite: feller
    locator: Chapter V

kind: lemma
title: First-step analysis
tags: [markov-chains]
provenance: {statement: ai-adapted, proof: ai-generated}
statement: |
  Stop a finite chain when it enters a set $B$ that every state can reach, and collect a reward that
  depends on the point of entry. The expected reward $h(x)$ from the start $x$ is the only function
  that equals the reward on $B$ and, outside $B$, equals its own average after a step:
  $$h(x)=\sum_y P(x,y)h(y). \label{first-step}$$
given: A transition matrix $P$, a set $B$ that every state can reach, and a reward on $B$.
facts:
  F1: |
    [[def-transition-matrix]]: the row of $x$ is the distribution of the next state, whatever came
    before.
  F2: |
    [[def-irreducible]]: a state reaches $B$ when a path of possible steps leads there.
technique: direct
steps:
  '1.1':
    by: [F1, given]
    text: |
      From $x$ outside $B$ the chain steps to $y$ with probability $P(x,y)$, and by [F1] starts
      afresh there. Averaging over $y$ gives \eqref{first-step}.
  '1.2':
    by: [F1, given]
    text: |
      Let $d$ be the difference of two solutions. It vanishes on $B$, and elsewhere it is an average
      of its values a step ahead. An average equals the maximum only if all its terms do. So if $d$
      is largest at a state outside $B$, it is just as large wherever that state can step.
  '2.1':
    by: [F2, '1.1', '1.2']
    text: |
      Follow a path to $B$, as [F2] allows: by step 1.2 the maximum of $d$ is taken on $B$, and is
      zero. The same goes for $-d$. So the solution of step 1.1 is the only one.
sources:
  - cite: norris
    locator: Sections 1.3 and 4.2

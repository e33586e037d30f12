kind: definition
title: Transition matrices and their powers
short: Transition matrix
landmark: true
tags: [markov-chains]
provenance: {statement: ai-adapted}
deps: [def-probability-kernel]
statement: |
  A **transition matrix** $P$ has a row and a column for each of finitely many states. No entry is
  negative, and each row adds up to one. It is the same thing as a
  [[def-probability-kernel|probability kernel]] on those states: the entry $P(x,y)$ is the chance
  $P(x,\{y\})$ of stepping from $x$ to $y$.

  The **$n$-step probability** of going from $x$ to $y$ is the entry $P^n(x,y)$ of the matrix power.
  A chain that starts with distribution $\mu$ has distribution $\mu P^n$ after $n$ steps.
sources:
  - cite: levin-peres-wilmer
    locator: Section 1.1

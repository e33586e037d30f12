kind: proposition
title: Counting measure is a measure
short: Counting is a measure
landmark: true
tags: [measure-theory]
provenance: {statement: ai-adapted, proof: ai-generated}
statement: |
  Counting measure is a measure on the subsets of any set $X$. If $X$ is finite, then every finite
  measure $\mu$ on its subsets has a density with respect to counting measure, namely the mass
  function $x\mapsto\mu(\{x\})$.
given: A set $X$, and a sequence of disjoint subsets $A_n$ with union $A$.
facts:
  F1: |
    [[def-counting-measure]]: $c(A)$ is the size of $A$, finite or $\infty$.
  F2: |
    [[def-measure]]: what has to be shown of a measure, and of a density.
technique: cases
steps:
  '1.1':
    by: [F1, given]
    text: |
      Suppose that $A$ is finite. Each of its elements lies in exactly one $A_n$, so the sum
      $\sum_n c(A_n)$ counts it once, and equals $c(A)$ by [F1].
  '1.2':
    by: [F1, given]
    text: |
      Suppose that $A$ is infinite. Then some $A_n$ is infinite, or infinitely many of them have an
      element. Either way the sum is $\infty$, and so is $c(A)$.
  '2.1':
    by: [F2, '1.1', '1.2']
    text: |
      Steps 1.1 and 1.2 show that masses add up, and the empty set has nothing to count. By [F2],
      $c$ is a measure.
  '3.1':
    by: [F2, '2.1']
    text: |
      Each point has unit mass, so on a finite set an integral against $c$ is a sum. For a subset
      $B$, the integral of the mass function is thus $\sum_{x\in B}\mu(\{x\})$, which is $\mu(B)$
      because masses add up.
sources:
  - cite: folland

kind: lemma
title: Reversibility implies invariance
short: Reversible, so invariant
landmark: true
tags: [markov-chains]
provenance: {statement: ai-adapted, proof: ai-generated}
statement: |
  If a probability kernel $P$ is reversible for $\pi$, then $\pi$ is invariant for $P$.
given: A probability kernel $P$ on $X$ that is reversible for $\pi$, and an event $A$.
facts:
  F1: |
    [[def-reversible]]: the flow between two events is the same in both directions.
  F2: |
    [[def-invariant-distribution]]: the flow from the whole space into $A$ has to be $\pi(A)$.
technique: direct
steps:
  '1.1':
    by: [given]
    text: |
      Every step lands somewhere, so the flow from $A$ into the whole space is
      $\int_A P(x,X)\,\pi(dx)=\pi(A)$.
  '2.1':
    by: [F1, F2, '1.1']
    text: |
      By [F1] the flow from the whole space into $A$ is the same, and that is what [F2] asks.
sources:
  - cite: levin-peres-wilmer
    locator: Section 1.6, for finite chains
  - cite: tierney

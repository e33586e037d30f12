kind: theorem
title: Sums of odd numbers
provenance: {statement: ai-adapted, proof: ai-generated}
statement: |
  The first $n$ odd numbers add up to a square:[^gnomon]
  $$\sum_{k=1}^n (2k-1)=n^2. \label{odd-sum}$${for n \in \{1,\dots,9\}}

  ![Three nested gnomons](art/gnomons.svg)

  [^gnomon]: The pieces are called gnomons [see @gnomon, p. 12; @tiles].
facts:
  F1: Induction.
steps:
  1.1: {by: [F1], text: 'By [F1], \eqref{odd-sum} follows from $n^2+2n+1=(n+1)^2$.'}
proofs:
  - title: By telescoping
    provenance: human
    facts:
      F1: Each odd number is a difference of neighbouring squares.
    steps:
      1.1:
        by: [F1]
        text: |
          By [F1],
          \begin{align}
          \sum_{k=1}^n (2k-1) &= \sum_{k=1}^n k^2-(k-1)^2 \label{differences} \\
          &= n^2-0^2 \\
          &= n^2. \label{collapsed}
          \end{align}
      2.1: {by: [1.1], text: 'So \eqref{differences} and \eqref{collapsed} of step 1.1 do it.'}
sources:
  - {cite: gnomon, locator: Chapter 2}

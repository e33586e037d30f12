kind: page
title: Finite Markov chains
summary: |
  A chain on finitely many states is a matrix, and questions about its future are linear algebra.
  Where does it settle, does it settle at all, and how long does it take to get somewhere?
items:
  - def-transition-matrix
  - def-invariant-distribution
  - def-reversible
  - lem-reversible-invariant
  - def-irreducible
  - thm-chain-convergence
  - lem-first-step
examples: [ex-weather, ex-ehrenfest, ex-gamblers-ruin, fs-invariant-implies-reversible]

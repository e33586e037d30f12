kind: counterexample
title: Ehrenfest's fleas never settle down
short: A periodic chain
tags: [markov-chains]
provenance: {statement: ai-generated, proof: ai-generated}
states: [0, 1, 2, 3]
defines:
  P(x,y): |
    \begin{cases} x/N & y = x-1 \\ 1 - x/N & y = x+1 \\ 0 & \text{otherwise} \end{cases}
  L: (identity(N+1) + P)/2
  \pi: stationary(P)
  d(n): tv(L^n(0,\cdot), \pi)
statement: |
  Two dogs share $N=3${let} fleas. Every second a flea, chosen at random, jumps to the other dog. The
  number on the first dog is an [irreducible]{check irreducible(P)} chain with the invariant
  distribution $\pi=(1/8,3/8,3/8,1/8)$, and yet its distribution never approaches $\pi$ from a fixed
  start. So [[thm-chain-convergence|the convergence theorem]] does need aperiodicity.

  A little laziness cures this. If half the jumps are called off, which gives the matrix $L$, the
  same $\pi$ is [invariant]{check invariant(L,\pi)} and the chain converges to it.
figures:
  - chain(P)
  - convergence(P, point(0), 12)
  - convergence(L, point(0), 12)
facts:
  F1: |
    [[lem-reversible-invariant]]: it is enough to check detailed balance.
  F2: |
    [[thm-chain-convergence]]: it tends to its invariant distribution. A state that can stay put has
    [[def-irreducible|period]] one.
steps:
  '1.1':
    by: [given]
    text: |
      With $x$ fleas on the first dog, the jumper is one of them with probability $x/N$. Thus
      $$P=\begin{pmatrix} 0 & 1 & 0 & 0 \\ 1/3 & 0 & 2/3 & 0 \\ 0 & 2/3 & 0 & 1/3 \\ 0 & 0 & 1 & 0 \end{pmatrix}.$$
  '2.1':
    by: [F1, '1.1', algebra]
    text: |
      Let each flea choose its dog by a fair coin, so that $\pi(x)=\binom{N}{x}/2^N${for x}. Then
      $\pi(x)P(x,y)=\pi(y)P(y,x)${for x, y}, and $\pi P=\pi$ by [F1].
  '2.2':
    by: ['1.1']
    text: |
      Each jump changes the parity of the count and can be undone by the next, so every state has
      period [two]{= period(P,x); for x}. At any moment the count is known to be even, or known to be
      odd, whereas $\pi$ gives the even states mass $\pi(0)+\pi(2)=1/2$. The distance to $\pi$
      [never falls below that]{check tv(P^n(x,\cdot),\pi) \ge \pi(0)+\pi(2); for n \in \N, x}.
  '3.1':
    by: [F2, '2.1']
    text: |
      The lazy chain can stay where it is, so it is [aperiodic]{check aperiodic(L)} and [F2] applies.
      Its distance $d(n)$ from $\pi$, after $n$ seconds from state $0$, falls quickly:
      $d(5)\approx0.099$ and $d(10)\approx0.013$.

kind: false-statement
title: Every Fermat number is prime
short: Fermat numbers
tags: [number-theory]
provenance: {statement: ai-adapted, proof: ai-generated}
inputs:
  F_n: 2^{2^n}+1
statement: |
  The Fermat number $F_n$, which is $2^{2^n}+1${= F_n; for n \in \{0,\dots,5\}}, is prime for
  every natural number $n$.
given: |
  Fermat had some reason to think so: $F_0=3$, $F_1=5$, $F_2=17$, $F_3=257$ and $F_4=65537$ are
  [all prime]{check prime(F_n); for n \in \{0,\dots,4\}}. In [1732]{label} Euler found that
  $p=641${let} divides the next.
technique: counterexample
steps:
  '1.1':
    by: [given, algebra]
    text: |
      The number $p$ can be written in two ways, as $p=5\cdot2^7+1$ and as $p=5^4+2^4$.
  '2.1':
    by: ['1.1', algebra]
    text: |
      The first says that $5\cdot2^7\equiv-1\pmod p$. Its fourth power is
      $5^4\cdot2^{28}\equiv1\pmod p$.
  '3.1':
    by: ['1.1', '2.1', algebra]
    text: |
      The second says that $5^4\equiv-2^4\pmod p$. Put this into step 2.1 to get
      $2^{32}\equiv-1\pmod p$, which is to say $p\mid F_5$.
  '4.1':
    by: ['3.1']
    text: |
      So the claim that [$F_5$ is prime]{check prime(F_5); false} fails. Indeed
      $F_5=4{,}294{,}967{,}297=641\cdot6{,}700{,}417$.
remarks: |
  No later Fermat number has been found to be prime, and testing them soon becomes a feat: Young and
  Buell needed a supercomputer to show that
  [$F_{20}$ is composite]{skip quoted from Young and Buell; the number is too large to test here}.
sources:
  - cite: hardy-wright
    locator: Chapter II, for Fermat's conjecture and Euler's factor
  - cite: young-buell

kind: example
title: A code that points at its own error
short: Hamming code
tags: [coding-theory]
provenance: {statement: ai-generated, proof: ai-generated}
defines:
  C: '\{x \in \{0,1\}^7 : Hx \equiv (0,0,0) \pmod 2\}'
  s: Hy \bmod 2
  e_j: identity(7)(j,\cdot)
statement: |
  The columns of
  $$H=\begin{pmatrix} 0 & 0 & 0 & 1 & 1 & 1 & 1 \\ 0 & 1 & 1 & 0 & 0 & 1 & 1 \\ 1 & 0 & 1 & 0 & 1 & 0 & 1 \end{pmatrix}$${let}
  count upwards in binary. Hamming's code $C$ is the set of bit strings $x$ for which every entry of
  $Hx$ is even. It has $|C|=16$ words. If a bit of a word is flipped on its way to you, multiplying by
  $H$ spells out which. You receive $y=(0,1,1,0,1,1,1)${let}: the culprit is bit [5]{= 4s_1+2s_2+s_3}.
figures:
  - heatmap(H)
steps:
  '1.1':
    by: [given]
    text: |
      Each row of $H$ has a bit that no other row checks. Those bits are fixed by the others, which
      are free, so $|C|=2^{7-3}=16$.
  '1.2':
    by: [given, algebra]
    text: |
      Flipping bit $j$ of a word adds column $j$ of $H$ to its checks, and that column is $j$ in binary:
      $4H_{1j}+2H_{2j}+H_{3j}=j${for j \in \{1,\dots,7\}}.
  '2.1':
    by: ['1.2', algebra]
    text: |
      Here $Hy=(3,4,3)$, which leaves the remainders $s=(1,0,1)$. By step 1.2 they are the number of
      the bad bit. Subtract the unit vector for that place to get $y-e_5=(0,1,1,0,0,1,1)$, and indeed
      $y-e_5\in C$.
remarks: |
  Nothing is wasted. A word can arrive intact or with any single bit flipped, and these possibilities
  use up all the strings there are: $|C|\cdot(1+7)=2^7$.

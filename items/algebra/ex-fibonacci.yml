kind: example
title: Fibonacci numbers from a matrix
short: Fibonacci matrix
tags: [linear-algebra, number-theory]
provenance: {statement: ai-generated, proof: ai-generated}
defines:
  F_n: (A^n)(1,2)
  \varphi: \max(eigenvalues(A))
  \psi: \min(eigenvalues(A))
statement: |
  Start from $F_0=0$ and $F_1=1$, and let each number be the sum of the two before. The matrix
  $A=\begin{pmatrix} 1 & 1 \\ 1 & 0 \end{pmatrix}${let} takes this step, and its powers hold the whole
  sequence:
  $$A^n=\begin{pmatrix} F_{n+1} & F_n \\ F_n & F_{n-1} \end{pmatrix}.$${for n \in \N where n > 0}
  Its determinant gives Cassini's identity, and its eigenvalues give a formula for $F_n$ that is
  full of square roots and always comes out whole.
technique: induction
steps:
  '1.1':
    by: [given, induction]
    text: |
      The formula holds for $A$ itself. Multiplying by $A$ adds the two columns and shifts the first
      to the right, which is the rule $F_{n+1}=F_n+F_{n-1}${for n \in \N where n > 0}.
  '2.1':
    by: ['1.1', algebra]
    text: |
      Take determinants in step 1.1. As $\det A=-1$, this gives
      $F_{n+1}F_{n-1}-F_n^2=(-1)^n${for n \in \N where n > 0}. A square with side $F_6=8$ has area
      $F_6^2=64$, and an old puzzle cuts it into pieces that seem to fill a rectangle of area $F_5F_7=65$.
  '2.2':
    by: [given, algebra]
    text: |
      The characteristic polynomial is $t^2-t-1${= charpoly(A,t); for t \in \R}, with the roots
      $\varphi=\frac{1+\sqrt5}2\approx1.618$ and $\psi=\frac{1-\sqrt5}2$.
  '3.1':
    by: ['1.1', '2.2']
    text: |
      The powers of either root obey the rule of step 1.1, and so does any combination of them. The
      one that starts correctly is
      $$F_n=\frac{\varphi^n-\psi^n}{\sqrt5}.$${for n \in \N}
      The second term dies away, so $\varphi^{20}/\sqrt5\approx6765.00003$ all but gives
      $F_{20}=6765$.

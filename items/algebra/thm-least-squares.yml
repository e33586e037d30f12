kind: theorem
title: The normal equations
tags: [linear-algebra]
provenance: {statement: ai-adapted, proof: ai-generated}
defines:
  \hat x: solve(A^T A, A^T b)
statement: |
  Let $A$ be a real matrix with independent columns, and $b$ a vector. The length of $b-Ax$ is least
  for exactly one vector $\hat x$, the solution of the **normal equations** $A^TA\hat x=A^Tb$. They
  say that the **residual** $r=b-A\hat x${let} is perpendicular to every column of $A$.

  ```tikz The vector b, its shadow on the plane of the columns, and the residual at a right angle
  \filldraw[draw=blue!60!black, fill=blue!8] (-1.2,-0.7) -- (4.2,-0.7) -- (5.4,0.9) -- (0,0.9) -- cycle;
  \node[blue!60!black, font=\small] at (0.2,-0.45) {columns of $A$};
  \draw[-Stealth, thick] (0,0) -- (3.2,2.2) node[above] {$b$};
  \draw[-Stealth, thick] (0,0) -- (3.2,0) node[below] {$A\hat x$};
  \draw[dashed] (3.2,0) -- node[right, pos=0.65] {$r$} (3.2,2.2);
  \draw (2.9,0) |- (3.2,0.3);
  ```
given: Independent columns, so that $Av$ vanishes only when $v$ does.
technique: direct
steps:
  '1.1':
    by: [given, algebra]
    text: |
      If $A^TAv$ vanishes, then so does $v^TA^TAv$, which is the squared length of $Av$, and hence so
      does $v$. The square matrix $A^TA$ is therefore invertible, and $\hat x$ exists.
  '2.1':
    by: ['1.1', given]
    text: |
      Any other vector is $\hat x+v$, with residual $r-Av$. As $r$ is perpendicular to $Av$,
      Pythagoras adds the squared length of $Av$ to that of $r$, and this is a strict increase.
sources:
  - cite: strang
    locator: Chapter 4

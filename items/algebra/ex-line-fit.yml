kind: example
title: The best line through a few points
short: Fitting a line
tags: [linear-algebra]
provenance: {statement: ai-generated, proof: ai-generated}
inputs:
  A: \begin{pmatrix} 1 & 0 \\ 1 & 1 \\ 1 & 2 \\ 1 & 3 \end{pmatrix}
statement: |
  A seedling is measured on the days $(0,1,2,3)${= A(\cdot,2)}, and its heights are $b=(1,2,2,4)${let}.
  [No straight line]{check r \ne (0,0,0,0)} fits them. The one with the least sum of squared errors
  starts at height $0.9${= \hat x(1)} and climbs by $0.9${= \hat x(2)} a day, leaving the errors $r$.
figures:
  - scatter(A(\cdot,2), b, \hat x(1) + \hat x(2)t)
  - bars(r)
given: The matrix $A$ has a column of ones, for the starting height, and a column of days, for the slope.
facts:
  F1: |
    [[thm-least-squares]] give the best coefficients $\hat x$, and their residual $r$.
steps:
  '1.1':
    by: [given, algebra]
    text: |
      The columns are independent, as $\operatorname{rank}A=2$. Multiplying out,
      $$A^TA=\begin{pmatrix} 4 & 6 \\ 6 & 14 \end{pmatrix},\qquad A^Tb=\begin{pmatrix} 9 \\ 18 \end{pmatrix}.$$
  '2.1':
    by: [F1, '1.1', algebra]
    text: |
      Since $\det(A^TA)=20$, [F1] gives
      $$\hat x=\frac1{20}\begin{pmatrix} 14 & -6 \\ -6 & 4 \end{pmatrix}\begin{pmatrix} 9 \\ 18 \end{pmatrix}=\begin{pmatrix} 0.9 \\ 0.9 \end{pmatrix}.$$
  '3.1':
    by: ['2.1', algebra]
    text: |
      The errors are $r=(0.1,0.2,-0.7,0.4)$. As they should, they satisfy $A^Tr=(0,0)$, and the sum
      of their squares is $\|r\|^2=0.7$.

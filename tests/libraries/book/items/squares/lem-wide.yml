kind: lemma
title: Wide formulas beside \eqref{odd-sum}
provenance: {statement: human}
proved_here: false
statement: |
  One that can't wrap:
  $$\left(a_1+a_2+a_3+a_4+a_5+a_6+a_7+a_8+a_9+b_1+b_2+b_3+b_4+b_5+b_6+b_7+b_8+b_9+c_1+c_2+c_3\right)^2 \label{wide}$$
  And in rows:
  $$\begin{aligned}
  s &\overset{\eqref{odd-sum}}{=} a_1+a_2+a_3+a_4+a_5+a_6+a_7+a_8+a_9+b_1+b_2+b_3+b_4+b_5+b_6+b_7+b_8+b_9+c_1 \label{wide-row} \\
  &= t \quad\text{by \cref{thm-odd-sum}} \tag{$\ast$} \label{starred}
  \end{aligned}$$
  With claims in rows:
  \begin{align} 1+3&=4 \label{two} \\ 1+3+5&=9 \label{three} \end{align}

  > [!WARNING]
  > Mind \eqref{starred}.

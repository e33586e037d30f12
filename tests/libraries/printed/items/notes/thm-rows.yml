kind: theorem
title: Rows in $\H$
provenance: {statement: ai-generated, proof: ai-generated}
statement: |
  For $v\in\span S$ in $\H$, with $\norm v\lt\infty$ and $\text{a \& b}$, $\mathbb{1}_\max$:
  $$\begin{align} a&=b \label{one}\\ &=c\\ &=d \label{two}\end{align}$$
  $$p=q \tag{$\ast$}\label{star}$$
  $$\color{#08f}u \overset{\eqref{one}}{=} w\\ [w]$$
  $$\begin{CD}A@>f>>B\\@VVV@|\\C@=D\end{CD}$$
steps:
  '1.1':
    by: [algebra]
    text: By \eqref{two} and \eqref{star}, and not \eqref{later}. But $1+1=3${false}, and $1+1=0${mod 2}.
proofs:
  - title: In prose
    provenance: ai-generated
    text: Read [[rem-signs]] again.
sources:
  - {cite: made_up, locator: Chapter 2}

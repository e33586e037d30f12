kind: page
title: Parity in $\mathbb{Z}$
summary: Odd squares, since $3^2=9$. Unrelated to [[kernels]].
items: [ax-induction, def-odd, thm-odd-square, thm-open, cor-waiting, rem-wide]
examples: [fs-all-odd, ex-signs]

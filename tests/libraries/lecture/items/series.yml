kind: example
title: Series
provenance: {statement: ai-generated}
statement: |
  Since $\frac1{n(n+2)}=\frac12\left(\frac1n-\frac1{n+2}\right)$, the series telescopes:
  $$\sum_{n=1}^\infty\frac1{n(n+2)}=\frac12\left(1+\frac12\right)=\frac34.$$
  The tenth partial sum is $\sum_{n=1}^{10}\frac1{n(n+2)}=175/264\approx0.663$. Also $\sum_{n=1}^\infty n/2^n=2$ and $\sum_{n=1}^\infty1/n^2=\pi^2/6\approx1.645$.

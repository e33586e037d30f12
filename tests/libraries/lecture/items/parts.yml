kind: example
title: Integration by parts
provenance: {statement: ai-generated}
statement: |
  With $u=x$ and $dv=e^{2x}\,dx$,
  $$\int_0^1 xe^{2x}\,dx=\left[\frac{x}{2}e^{2x}\right]_0^1-\frac12\int_0^1e^{2x}\,dx=\frac{e^2}{2}-\frac{e^2-1}{4}=\frac{e^2+1}{4}\approx2.097.$$

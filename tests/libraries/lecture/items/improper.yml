kind: example
title: Improper integrals
provenance: {statement: ai-generated}
statement: |
  $$\int_1^\infty\frac{dx}{x^3}=\lim_{b\to\infty}\left(\frac12-\frac1{2b^2}\right)=\frac12,$$
  and likewise $\int_0^\infty e^{-3x}\,dx=\frac13$.

kind: example
title: Limits
provenance: {statement: ai-generated}
statement: |
  Let $f(x)=\frac{x^2-4}{x^2+x-6}${let}. Then
  $$\lim_{x\to2}f(x)=\lim_{x\to2}\frac{x+2}{x+3}=\frac45.$$
  Numerically $f(2.01)\approx0.8004$. By l'Hôpital, $\lim_{x\to0}\frac{1-\cos x}{x^2}=\frac12$.

kind: example
title: A Taylor polynomial
provenance: {statement: ai-generated}
statement: |
  For $f(x)=\ln(1+x)${let} we have $f'(0)=1$, $f''(0)=-1$ and $f'''(0)=2$, so
  $$\ln(1+x)=x-\frac{x^2}{2}+\frac{x^3}{3}+O(x^4).$$
  Hence $\ln1.1\approx0.1-0.005+0.000333=0.095333$, while $\ln 1.1=0.09531\ldots$; the error is at most $0.1^4/4=0.000025$.

kind: example
title: Newton's method
provenance: {statement: ai-generated}
statement: |
  Apply Newton's method, $x_{n+1}=x_n-f(x_n)/f'(x_n)${let}, to $f(x)=x^3-3x+1${let} from $x_0=2${let}. First $x_1=2-\frac{f(2)}{f'(2)}=2-\frac39\approx1.666667$.

  | $n${let} | $x_n$ | $f(x_n)$ |
  |---|---|---|
  | 1 | 1.666667 | 0.629630 |
  | 2 | 1.548611 | 0.068040 |
  | 3 | 1.532390 | 0.001218 |
  | 4 | 1.532089 | $4.2\times10^{-7}$ |

  So the root is about $x_4\approx1.53209$.

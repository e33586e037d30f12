kind: example
title: A linear equation
provenance: {statement: ai-generated}
statement: |
  Solve $y''+3y'+2y=0$ with $y(0)=1$, $y'(0)=0$. The equation $r^2+3r+2=0$ has roots $r=-1$ and $r=-2$, so $y(t)=2e^{-t}-e^{-2t}${let}, and $y(1)\approx0.600$.

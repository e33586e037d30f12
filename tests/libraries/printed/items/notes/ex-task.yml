kind: exercise
title: A task
provenance: {statement: ai-generated, proof: ai-generated}
statement: Find the area under $f$.
defines:
  f(x): x^2
figures:
  - plot(f, 1-x, 0, 1, [0, 1/2])
hint: Integrate.
solution: |
  The hidden answer is
  $$\int_0^1f(x)\,dx=\frac13.\label{answer}$$

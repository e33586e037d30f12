kind: example
title: A Gibbs sampler for a bivariate normal law
provenance: {statement: ai-generated, proof: ai-generated}
statement: |
  A pair of standard normal variables is jointly normal, with correlation $\rho=0.8${let}. A Gibbs
  sampler redraws each in turn, given the other. Successive values of the first variable have
  correlation $\rho^2=0.64$, and its stationary variance is that of the target.
given: Given either variable, the other is normal, and its mean is $\rho$ times the given value.
steps:
  '1.1':
    by: [given, algebra]
    text: |
      Each draw adds independent noise of variance $1-\rho^2=0.36$. So a sweep multiplies the first
      variable by $\rho^2=0.64$, and adds noise of variance $(1+\rho^2)(1-\rho^2)=0.5904$.
  '2.1':
    by: ['1.1', algebra]
    text: |
      The noise of all past sweeps adds up to the variance $0.5904\sum_{k=0}^\infty\rho^{4k}=1$.

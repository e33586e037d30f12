kind: example
title: Simpson's rule gets cubics for free
short: Simpson's rule
tags: [numerical-analysis]
provenance: {statement: ai-generated, proof: ai-generated}
defines:
  S(k): \sum_{j=1}^3 w_j t_j^k
  A: \sum_{j=1}^3 w_j f(t_j)
statement: |
  To estimate an integral over the unit interval, sample the function at $t=(0,1/2,1)${let} and average
  with the weights $w=(1/6,2/3,1/6)${let}. The rule is built to be exact for parabolas, but it is exact
  for cubics too. For $f(x)=4/(1+x^2)${let}, whose integral is $\pi$, it gives
  $A=47/15\approx3.133$ from just [three]{= size(t)} samples.
given: Write $S(k)$ for the rule's estimate of the integral of $x^k$.
steps:
  '1.1':
    by: [given, algebra]
    text: |
      The rule gives $S(0)=1$, $S(1)=1/2$, $S(2)=1/3$ and $S(3)=1/4$, and each is right:
      $S(k)=\int_0^1 x^k\,dx${for k \in \{0,1,2,3\}}.
  '2.1':
    by: ['1.1']
    text: |
      Both the rule and the integral are linear, so by step 1.1 they agree on every cubic. The luck
      ends there, for $S(4)-\int_0^1x^4\,dx=1/120$.
  '2.2':
    by: [given, algebra]
    text: |
      The samples of $f$ are $f(0)=4$, $f(1/2)=16/5$ and $f(1)=2$. Their weighted average falls short
      by $\pi-A\approx0.008259$.

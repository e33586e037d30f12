kind: example
title: An exponential prior for a Poisson rate
provenance: {statement: ai-generated, proof: ai-generated}
constants: [e]
statement: |
  The rate of calls to a desk has a standard exponential prior. In $n=2${let} hours there are
  $s=4${let} calls. The posterior is the law of $X\sim\operatorname{Gamma}(s+1,n+1)${let}, by shape and rate,
  whose mean is $E[X]=\frac{s+1}{n+1}=\frac53$.
figures:
  - density(X)
given: The calls form a Poisson process.
steps:
  '1.1':
    by: [given, algebra]
    text: |
      Up to a constant, the prior times the likelihood integrates to
      $\int_0^\infty r^se^{-(n+1)r}\,dr=\frac8{81}$.
  '2.1':
    by: ['1.1', algebra]
    text: |
      Dividing by this, the mean is $\frac{81}8\int_0^\infty r^{s+1}e^{-(n+1)r}\,dr=\frac53$.

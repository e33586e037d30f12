kind: example
title: A uniform prior after some coin tosses
provenance: {statement: ai-generated, proof: ai-generated}
statement: |
  A coin has an unknown chance of heads, with a uniform prior. It shows $h=7${let} heads and
  $t=3${let} tails. The posterior is the law of $X\sim\operatorname{Beta}(h+1,t+1)${let}, whose mean is
  $E[X]=\frac{h+1}{h+t+2}=\frac23$.
figures:
  - density(X)
given: The posterior density is proportional to the prior density times the likelihood.
steps:
  '1.1':
    by: [given, algebra]
    text: |
      The likelihood integrates to $\int_0^1p^h(1-p)^t\,dp=\frac1{1320}$.
  '2.1':
    by: ['1.1', algebra]
    text: |
      Dividing by this, the mean is $1320\int_0^1p^{h+1}(1-p)^t\,dp=\frac23$.

kind: example
title: A confidence interval for a mean
provenance: {statement: ai-generated, proof: ai-generated}
defines:
  m: samplemean(x)
  s: samplesd(x)
  t: tinv((1+c)/2,n-1)
  n: 5
statement: |
  A rod is measured repeatedly, with the results $x=(12,15,11,14,13)${let}. At the level
  $c=0.95${let}, the confidence interval for its length runs from $m-\frac{ts}{\sqrt n}\approx11.04$ to
  $m+\frac{ts}{\sqrt n}\approx14.96$.
given: The errors are independent and normal, with no bias and an unknown common variance.
steps:
  '1.1':
    by: [algebra]
    text: The $n=5$ results have mean $m=13$ and sample standard deviation $s\approx1.581$.
  '2.1':
    by: [given, '1.1', algebra]
    text: |
      Student's law with $n-1=4$ degrees of freedom reaches the probability $\frac{1+c}2=0.975$ at
      $t\approx2.776$, so the margin is $\frac{ts}{\sqrt n}\approx1.963$.

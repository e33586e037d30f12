kind: example
title: The mean wait for a head, as a series
provenance: {statement: ai-generated, proof: ai-generated}
statement: |
  A fair coin is tossed until it shows a head. The mean number of tosses is
  $\sum_{k=1}^\infty\frac{k}{2^k}=2$.
steps:
  '1.1':
    by: [algebra]
    text: |
      The chances of the possible waits form a geometric series, $\sum_{k=1}^\infty\frac1{2^k}=1$.
  '2.1':
    by: ['1.1', algebra]
    text: |
      Shifting the index shows that the mean exceeds its own half by the sum of step 1.1:
      $$\sum_{k=1}^\infty\frac{k}{2^k}-\sum_{k=1}^\infty\frac{k-1}{2^k}=1.$$
      The ratio test shows that the mean is finite, so it is twice that sum.

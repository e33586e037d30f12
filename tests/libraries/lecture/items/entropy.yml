kind: example
title: Entropy
provenance: {statement: ai-generated}
statement: |
  For $p=(0.5,0.3,0.2)${let}, with binary logarithms,
  $$H=-\sum_{i=1}^3 p_i\log_2p_i=0.5\log_22+0.3\log_2\tfrac{10}3+0.2\log_25\approx1.485$${let} bits.
  This is below $\log_23\approx1.585${\approx \log_2(size(p))} bits.

kind: example
title: A loaded die
provenance: {statement: ai-generated, proof: ai-generated}
states: [1, 2, 3, 4]
# Every number in the text below is recomputed from the data that is marked {let}.
statement: |
  A [four]{= size(p)}-sided die has the probabilities $p=(1/8,1/8,1/4,1/2)${let}.
  Its expected value is $\mu=25/8$.
facts:
  F1: |
    [[def-expected-value]]: weigh each value by its probability.
steps:
  '1.1':
    by: [given]
    text: |
      The probabilities add up to [one]{= \sum_x p(x)}.
  '2.1':
    by: [F1, '1.1']
    text: |
      By [F1], $\mu=1/8+2/8+3/4+4/2=25/8$, or about $3.1${\approx \mu}.
figures:
  - bars(p)

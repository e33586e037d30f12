kind: definition
title: Expected value
provenance: {statement: ai-adapted}
sources:
  - title: Grinstead and Snell, Introduction to Probability
    locator: Section 6.1
# The items that cite this one borrow the formula that is marked {let}.
statement: |
  A quantity that takes each of finitely many values $x$ with probability $p(x)$
  has the *expected value* $\mu=\sum_x x\,p(x)${let}.

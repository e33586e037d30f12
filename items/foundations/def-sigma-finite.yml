kind: definition
title: Finite, sigma-finite and semifinite measures
short: Sigma-finite
tags: [measure-theory]
provenance: {statement: ai-adapted}
deps: [def-measure]
statement: |
  A [[def-measure|measure]] is

  - **finite** if the whole space has finite mass;
  - **sigma-finite** if countably many sets of finite mass cover the space;
  - **semifinite** if every set of infinite mass has a subset of finite, positive mass.
remarks: |
  Each condition implies the next. For the first implication, cover the space by itself.
sources:
  - cite: folland
    locator: Section 1.3

kind: definition
title: Probability measures
short: Probability measure
landmark: true
tags: [measure-theory, probability]
provenance: {statement: ai-adapted}
deps: [def-measure]
statement: |
  A **probability measure**, or **distribution**, is a [[def-measure|measure]] whose total mass is
  one. Its measurable sets are called **events**, and the space, the events and the measure together
  are a **probability space**. The **point mass** $\delta_x$ is the distribution with all its mass
  at $x$.

  On a finite set we write $\pi(x)$ for $\pi(\{x\})$, and list these masses as a row vector.
sources:
  - cite: folland
    locator: Section 10.1

kind: remark
title: Displays without dollars
deps: [def-gap]
statement: |
  For rational numbers,
  \begin{align*}
  \varphi(x) &\in \Q \\ x &\in \Q
  \end{align*}
  and
  ```math
  \overline{m} \in \R
  ```
provenance: {statement: human}
reviews:
  - kind: judge
    actor: tool
    verdict: pass
    by: this test
    date: 2027-01-02
    digest: sha256:a8a90d8ed0a03da3975e873c410f91cd

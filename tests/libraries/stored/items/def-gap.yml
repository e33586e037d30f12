kind: definition
title: The gap
defines:
  \operatorname{gap}(x): 4x
  \overline{m}: 3
  φ(x): x+\half
statement: The gap of $x\in\R$ is four times it; see [[rem-markup|the remark]].
provenance: {statement: human}
reviews:
  - kind: judge
    actor: tool
    verdict: pass
    by: this test
    date: 2027-01-02
    digest: sha256:c91b1fd804713599373dc529de711c5f

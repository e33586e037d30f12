kind: remark
title: Changed after its review
statement: After, $2+3=6$ and [[nowhere]].
provenance: {statement: human}
reviews:
  - kind: judge
    actor: tool
    verdict: pass
    by: this test
    date: 2027-01-02
    digest: sha256:a4dba42dd9dcf5a41be0a2b6b1a7c40f

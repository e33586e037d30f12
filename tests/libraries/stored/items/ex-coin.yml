kind: example
title: A coin
inputs:
  p: 1/4
  w: (1/4,3/4)
figures: [bars(w)]
trials:
  draw: {v: distribution}
  check: ['distribution(v)']
sources: [{title: A test, url: 'https://example.org'}]
statement: Two heads have the chance $1/15${= p^2}, and one has [a third]{= p}.
provenance: {statement: human}
reviews:
  - kind: judge
    actor: tool
    verdict: pass
    by: this test
    date: 2027-01-02
    digest: sha256:19c55c3267a460b6ba150e76b1ff39dd

kind: theorem
title: Truth
proved_here: false
formal: {name: truth, status: open, preamble: open Nat, code: 'theorem truth : True := by sorry'}
statement: It holds.
provenance: {statement: human}
reviews:
  - kind: judge
    actor: tool
    verdict: pass
    by: this test
    date: 2027-01-02
    digest: sha256:1d7b7f9add594e593a522c7e3439f603
  - kind: lean
    actor: tool
    verdict: pass
    by: this test
    date: 2027-01-02
    digest: sha256:1d7b7f9add594e593a522c7e3439f603

kind: theorem
title: An odd square is odd
provenance: {statement: ai-adapted, proof: ai-generated}
authors: [A model]
date: 2026-08-21
tags: [parity, squares]
statement: If $n$ is [[def-odd|odd]], then so is $n^2$.
facts:
  F1: |
    [[def-odd]]: $n=2k+1$ for some $k$.
technique: direct
steps:
  1.1:
    by: [F1, algebra]
    text: By [F1], $n^2=2(2k^2+2k)+1$.
  2.1:
    by: [F1, 1.1]
    text: The bracket of step 1.1 is an integer, so [F1] applies.
formal:
  name: Parity.odd_sq
  status: proved
  url: https://example.org/theorems/1
  toolchain: leanprover/lean4:v4.30.0
  mathlib: 0123456789abcdef0123456789abcdef01234567
  preamble: import Mathlib.Tactic
  code: |
    /-- An odd square is odd. -/
    theorem Parity.odd_sq (n : ℤ) (h : ∃ k, n = 2 * k + 1) : ∃ k, n ^ 2 = 2 * k + 1 := by
      sorry
  proof: |
    obtain ⟨k, rfl⟩ := h
    exact ⟨2 * k ^ 2 + 2 * k, by ring⟩
  readback:
    by: a model
    text: For every integer $n$ of the form $2k+1$, the square $n^2$ has that form too.
sources:
  - {title: A made-up *source*, url: "https://example.org/notes", locator: Section 2, license: MIT}
reviews:
  - {kind: endorsement, actor: human, verdict: pass, by: A made-up reader, date: 2026-08, note: Reads well.}

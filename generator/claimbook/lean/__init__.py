"""Formal proofs, checked by the user's Lean. It edits no file: the command records the outcome."""

"""Derivatives, integrals, limits, series and special functions, where exact evaluation stops.

- `recognising` says whether a link belongs here. `lowering` then turns its resolved trees into the
  real functions of `formulas`, with `operators`, `functions`, `patterns` and `tables`.
- `closed_forms` replaces what it can by an exact value: a limit from `expansions`, which computes
  with `asymptotics`; one of the `integrals`, from a guess of `primitives`; or one of the `series`.
- `cancelling` proves two formulas equal, and `constants` gives an exact number where there is one.
- `enclosures` gives intervals: rigorous ones where it can, and otherwise those of `estimates` and
  `quadrature`. `sampling` compares them for several values of the letters.
- `taylor` judges the first terms of an expansion.
"""

"""Derivatives, integrals, limits, series and special functions, where exact evaluation stops.

`lowering` turns a resolved tree into one of the real functions of `formulas`. Then `cancelling`
proves two of them equal, `expansions` finds exact limits, and `enclosures` gives values: rigorous
ones where it can, and otherwise the ones that `estimates` extrapolates.
"""

"""Model in, findings out: structure rules, recomputed claims, reviews and assumptions."""

from claimbook.checking.checker import check

__all__ = ["check"]

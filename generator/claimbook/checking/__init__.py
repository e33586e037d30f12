"""Model in, findings out: structure rules, recomputed claims, reviews and assumptions."""

from claimbook.checking.checker import Check, check

__all__ = ["Check", "check"]

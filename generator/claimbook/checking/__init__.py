"""Model in, findings out: structure rules, recomputed claims, reviews and assumptions."""

from claimbook.checking.checker import Checker, check

__all__ = ["Checker", "check"]

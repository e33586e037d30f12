"""Finds the claims in a text, has the algebra judge them, and accounts for the numbers left."""

from claimbook.checking.claims.recomputer import Recomputer

__all__ = ["Recomputer"]

"""The built-in functions: one module for each field, all listed in `BUILTINS` on import."""

from claimbook.algebra.builtins import (
    analysis,
    chains,
    densities,
    distributions,
    general,
    graphs,
    integers,
    linear,
    probability,
)
from claimbook.algebra.builtins.table import BUILTINS

FIELDS = (
    general,
    chains,
    probability,
    distributions,
    densities,
    linear,
    integers,
    graphs,
    analysis,
)
"""In the order of the manual."""

__all__ = ["BUILTINS", "FIELDS"]

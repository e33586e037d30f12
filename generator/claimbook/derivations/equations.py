"""One `=` between two expressions, and what can be said of it without trying numbers."""

from functools import cached_property

from claimbook.derivations.expressions import (
    IMAGINARY,
    Applied,
    Digits,
    Expression,
    Letter,
    Operation,
    Repeated,
    is_free,
    parts,
)
from claimbook.derivations.points import Equality

_RESTRICTED_OPERAND = {"/": 1, "root": 0, "ln": 0, "log": 0}
_NUMBER = "#"


class Equation(Equality):
    """Two equations that are written alike are still two: each is equal only to itself."""

    def __init__(self, left: Expression, right: Expression, latex: str) -> None:
        super().__init__(left, right)
        self.latex, self.sides, self.parts = latex, (left, right), parts(left, right)
        self.is_conditional = False
        """Its formula has an inequality too, as in `g(x)=x^2, x>0`."""
        self.numerals: list[Digits] = []
        self.largest = 0
        """The largest of its numerals. A decimal counts as its digits do, so 0.25 is 25."""
        self.has_range = self.is_complex = False
        self._letters: list[str] = []
        self._functions: list[str] = []
        for part in self.parts:
            if type(part) is Digits:
                self.numerals.append(part)
                self.largest = max(self.largest, int(part.digits.replace(".", "")))
            elif type(part) is Letter:
                self._letters += [part.name] if is_free(part) else []
                self.is_complex |= part.name == IMAGINARY
            elif type(part) is Applied:
                self._functions.append(part.name)
            elif isinstance(part, Repeated):
                self.has_range = True
        self.letters = tuple(dict.fromkeys(self._letters))
        self.functions = frozenset(self._functions)
        self.setting = self._setting()
        """For `x=2y+1`, the letter and what it is set to."""
        self.is_solved = bool(self.setting) and len(self.letters) == 1 and not self.functions
        """It gives a letter a number."""

    def _setting(self) -> tuple[str, Expression] | None:
        for side, other in (self.sides, self.sides[::-1]):
            if isinstance(side, Letter) and self._letters.count(side.name) == 1:
                return side.name, other
        return None

    @property
    def lone_names(self) -> set[str]:
        """The letters and functions that occur only once, so that nothing can cancel them."""
        kinds = (self._letters, self._functions)
        return {name for names in kinds for name in names if names.count(name) == 1}

    @cached_property
    def restrictions(self) -> set[Expression]:
        """What it divides by, or takes a root or a logarithm of, where that has a letter."""
        operations = (each for each in self.parts if isinstance(each, Operation))
        found = (
            each.operands[_RESTRICTED_OPERAND[each.name]]
            for each in operations
            if each.name in _RESTRICTED_OPERAND
        )
        return {each for each in found if any(isinstance(part, Letter) for part in parts(each))}

    @cached_property
    def shape(self) -> frozenset[object]:
        """What is left without numerals, signs and the order of terms and factors."""
        return frozenset(map(_shape, self.sides))


def _shape(expression: Expression) -> object:
    if not isinstance(expression, Operation):
        return expression.name if isinstance(expression, Letter) else _NUMBER
    inside = [*map(_shape, expression.operands)]
    if expression.name == "-":
        return inside[0]
    if expression.name == "*":
        inside = [each for each in inside if each != _NUMBER]
        if len(inside) == 1:
            return inside[0]
    if expression.name in ("+", "*"):
        inside.sort(key=str)
    return (expression.name, *inside)

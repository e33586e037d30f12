"""`\\approx`: a value is right if it rounds or truncates to the digits that are shown."""

from flint import fmpq

from claimbook.algebra.equality import entries_alike
from claimbook.algebra.errors import ambiguous
from claimbook.algebra.limits import allow_bits, doubt
from claimbook.algebra.numbers import scalars
from claimbook.algebra.syntax.tree import Node, is_integer, unsigned
from claimbook.algebra.values import Matrix, Scalar, Value, integer, rational, scalar

_TEN = fmpq(10)


def places(node: Node, whole_numbers: bool = False) -> list[int] | None:
    """For each decimal in it, the place of the last digit; none if it is not all decimals."""
    node = unsigned(node)
    if node.kind in ("paren", "matrix", "row"):
        parts = [places(part, True) for part in node.args]
        found = [place for part in parts for place in part or ()]
        if None in parts or not any(found):
            return None
        return [place or max(found) for place in found]
    if node.kind == "number":
        count = len(node.text.partition(".")[2])
        return [count] if count or whole_numbers else None
    if node.text == "percent":
        return _shifted(places(node.args[0], True), 2)
    if node.kind == "term" and node.words in (("x",), ("*",)) and node.args[1].kind == "power":
        ten, exponent = node.args[1].args
        if ten.text == "10" and is_integer(unsigned(exponent)):
            shift = integer(unsigned(exponent).value) * (1 if exponent.kind == "negative" else -1)
            return _shifted(places(node.args[0], whole_numbers), shift)
    return None


def _shifted(found: list[int] | None, shift: int) -> list[int] | None:
    return None if found is None else [place + shift for place in found]


def agrees(value: Value, shown: Value, shown_places: list[int]) -> bool:
    is_array = isinstance(shown, tuple | Matrix)
    values, digits = entries_alike(value, shown) if is_array else ((value,), (shown,))
    if not len(values) == len(digits) == len(shown_places):
        raise ambiguous(f"this compares {len(values)} entries with {len(digits)}")
    return all(map(_agrees, map(scalar, values), map(rational, digits), shown_places))


def _agrees(value: Scalar, shown: fmpq, place: int) -> bool:
    allow_bits(3 * abs(place))
    unit = _TEN**-place
    if place <= 0 and (shown / unit / 10).q == 1 and shown:
        doubt("the zeros at the end of a whole number may not be significant")
    if shown < 0 or (shown == 0 and scalars.sign(value) < 0):
        value, shown = scalars.negate(value), -shown
    return scalars.compare(value, shown - unit / 2) >= 0 > scalars.compare(value, shown + unit)


def agrees_to_tens(value: Value, shown: Value, node: Node) -> bool:
    """A third is about 30%."""
    node = unsigned(node)
    is_round = node.text == "percent" and is_integer(node.args[0]) and node.args[0].text[-1] == "0"
    return is_round and bool(shown) and _agrees(scalar(value), rational(shown), 1)


def begins_with(value: Value, digits: Node) -> bool:
    r"""`3.14\dots`. Digits that were rounded instead, or that may go on as nines, are in doubt."""
    number, shown = scalar(value), rational(digits.value)
    unit = _TEN ** -len(digits.text.partition(".")[2])
    if scalars.compare(number, shown) >= 0 > scalars.compare(number, shown + unit):
        return True
    if scalars.compare(number, shown - unit / 2) >= 0 >= scalars.compare(number, shown + unit):
        doubt("digits before dots are read as cut off, not rounded")
    return False

r"""Links that hold only as far as their digits go: every `\approx`, and an `=` that is not exact.

A rounded result stands for anything within half a unit of its last digit. To see how far that can
move a side, the side is computed again with each such numeral moved by that much.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from flint import fmpq
from msgspec import Struct

from claimbook.algebra.errors import Undecided, ambiguous
from claimbook.algebra.limits import allow_bits
from claimbook.algebra.readings import doubt
from claimbook.algebra.tree.nodes import (
    Adjacent,
    Call,
    Constant,
    Grid,
    Logarithm,
    Name,
    Negative,
    Node,
    Number,
    Parens,
    Postfix,
    Power,
    Quantity,
    Root,
    Row,
    Sum,
    Term,
    children,
    walk,
    with_children,
)
from claimbook.algebra.tree.shapes import is_integer, is_percentage, unsigned, usual
from claimbook.algebra.values import arithmetic
from claimbook.algebra.values.equality import entries_alike
from claimbook.algebra.values.kinds import ONE, ZERO, Matrix, Scalar, Value, scalar
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.printing import decimal
from claimbook.verdict import Status

_TEN = fmpq(10)
_MOST_NUMERALS = 60
_ROUND_NUMBERS = fmpq(1, 20)
"""How far a value may be from 1000 and be about 1000."""
_HIDDEN_ROUNDING = fmpq(1, 50)
"""The largest error that is put down to data having been rounded before they were written."""


class Earlier(Struct, frozen=True):
    """What the text before a claim shows of the decimals in it."""

    rounded: Collection[str] = ()
    """Those that were got by rounding."""
    mentioned: Collection[str] = ()
    """Those that occur there at all, and so may be results whose rounding was not shown."""


NOTHING_EARLIER = Earlier()


class Closeness(NamedTuple):
    status: Status
    advice: str | None = None
    results: tuple[str, ...] = ()
    """The digits that turned out to be rounded."""


class _Digits(NamedTuple):
    """A numeral that may be rounded."""

    side: int
    numeral: Number
    unit: fmpq
    """The value of its last place."""


def shown_numerals(node: Node) -> list[Number] | None:
    r"""The digits of a result such as `-0.5`, `35\%`, `1.8\times10^9` or a tuple of those."""
    match usual(node):
        case Number() as numeral:
            return [numeral]
        case Negative(inner) | Quantity(inner) | Postfix(inner, "percent" | "degrees"):
            return shown_numerals(inner)
        case Term((mantissa, Power(Number("10"), exponent)), ("x" | "*",)):
            return shown_numerals(mantissa) if is_integer(unsigned(exponent)) else None
        case Parens() | Grid() | Row():
            parts = list(map(shown_numerals, children(usual(node))))
            return None if None in parts else [each for part in parts for each in part or ()]
    return None


def significant_digits(numeral: Number) -> int:
    return len(numeral.digits.replace(".", "").lstrip("0"))


def _unit(numeral: Number) -> fmpq:
    places = len(numeral.digits.partition(".")[2])
    allow_bits(3 * places)
    return _TEN**-places


def decimals_in(node: Node) -> list[Number]:
    return [part for part in walk(node) if isinstance(part, Number) and not is_integer(part)]


def _moved(node: Node, moves: Mapping[int, fmpq]) -> Node:
    """The tree with some numerals moved. They go by `id`, since equal ones need not all move."""
    if isinstance(node, Number):
        return Constant(node.value + moves[id(node)]) if id(node) in moves else node
    return with_children(node, lambda part: _moved(part, moves))


class Rounding:
    """Weighs one link whose sides have values."""

    def __init__(
        self,
        trees: tuple[Node, Node],
        values: tuple[Value, Value],
        value_of: Callable[[Node], Value],
        *,
        is_approximate: bool,
    ) -> None:
        self._trees, self._value_of, self._is_approximate = trees, value_of, is_approximate
        self._values = values
        self._is_array = any(isinstance(value, tuple | Matrix) for value in values)
        self._entries = self._paired(*values)
        self._gaps = [scalars.subtract(a, b) for a, b in self._entries]

    def _paired(self, left: Value, right: Value) -> list[tuple[Scalar, Scalar]]:
        a, b = entries_alike(left, right) if self._is_array else ((left,), (right,))
        if len(a) != len(b):
            raise ambiguous(f"this compares {len(a)} entries with {len(b)}")
        return [(scalar(x), scalar(y)) for x, y in zip(a, b, strict=True)]

    def weigh(self, earlier: Earlier, data: Collection[str], *, by_mark: bool) -> Closeness:
        """`data` are digits that are known to be exact. `by_mark`: only the right side is seen."""
        every = [_Digits(s, n, _unit(n)) for s in (0, 1) for n in decimals_in(self._trees[s])]
        carried = [each for each in every if each.numeral.digits in earlier.rounded]
        shown = [*filter(None, map(self._shown, (1,) if by_mark else (1, 0)))]
        new = [] if shown_numerals(self._trees[1]) else self._new(every, data, earlier.rounded)
        if self._is_approximate and not (shown or new or carried):
            raise ambiguous(r"\approx needs digits on one side, to say how close is close enough")
        for results in (*shown, new):
            if results and self._within(results) and (found := self._rounded(results, new)):
                return found
        for results in (*shown[:1], new) if carried else ():
            usable = results if self._is_approximate or self._are_enough(results) else []
            if self._within(usable + [each for each in carried if each not in usable]):
                return Closeness("rounded", None, _digits(usable))
        mentioned = [each for each in every if each.numeral.digits in earlier.mentioned]
        return self._slip(shown[0] if shown else [], mentioned + carried + new, bool(new))

    def _shown(self, side: int) -> list[_Digits]:
        """The numerals of a side that is only a result, if they may be rounded."""
        numerals = shown_numerals(self._trees[side]) or []
        finest = min(map(_unit, numerals), default=ONE)
        if finest == 1 and not self._is_approximate and (self._is_array or side == 0):
            return []  # whole numbers are exact, unless one is the result of an equation
        # In (0.33, 1), the 1 has as many places as the others.
        exact = (is_integer(each) or not self._is_approximate for each in numerals)
        pairs = zip(numerals, exact, strict=True)
        return [_Digits(side, each, finest if is_fine else _unit(each)) for each, is_fine in pairs]

    def _new(self, every: list[_Digits], *known: Collection[str]) -> list[_Digits]:
        """The decimals that first appear on the right, like 1.98 in `452/1.05^{14}=452/1.98`."""
        old = {each.numeral.digits for each in every if each.side == 0}.union(*known)
        new = [each for each in every if each.numeral.digits not in old]
        finest = min((each.unit for each in new), default=ONE)
        return [
            each
            for each in new
            if significant_digits(each.numeral) > 1
            or (self._is_approximate and each.unit == finest)
        ]

    def _rounded(self, results: list[_Digits], new: list[_Digits]) -> Closeness | None:
        """What to say of sides that agree to within the rounding of these results, if anything."""
        first = results[0].numeral
        if self._is_approximate:
            scale = fmpq(1, 10) if is_integer(first) else ONE
            if not first.value and not self._within(results, scale):
                raise ambiguous(r"\approx0 does not say how close is close enough: write 0.0")
            return Closeness("confirmed", None, () if self._within([]) else _digits(results))
        if results is new:
            return (
                None if self._needs_no_rounding(new) else Closeness("rounded", None, _digits(new))
            )
        if self._are_enough(results):
            return Closeness("rounded", None, _digits(results))
        if len(first.digits) == 1:
            return None
        return Closeness(
            "suspect", r"it holds only at very few digits: write \approx, or more digits"
        )

    def _are_enough(self, results: list[_Digits]) -> bool:
        """Two significant digits make a rounded result, and three for a whole number."""
        if not results:
            return True
        tree = unsigned(self._trees[results[0].side])
        is_whole = is_integer(results[0].numeral) and not is_percentage(tree)
        return max(significant_digits(each.numeral) for each in results) >= (3 if is_whole else 2)

    def _needs_no_rounding(self, new: list[_Digits]) -> bool:
        """Whether the left side has so few places that the right could have given it exactly."""
        finest = scalars.product(each.unit for each in new if each.side == 1)
        is_product = any(isinstance(part, Term | Adjacent | Power) for part in walk(self._trees[1]))
        if isinstance(self._trees[1], Sum) or not is_product:
            finest = min(each.unit for each in new)
        steps = (scalars.divide(left, finest) for left, _ in self._entries)
        return all(isinstance(count, fmpq) and count.q == 1 for count in steps)

    def _slip(self, shown: list[_Digits], doubtful: list[_Digits], has_new: bool) -> Closeness:
        """The sides do not agree at the digits shown. There may still be an innocent cause."""
        is_result = self._is_approximate or any(len(each.numeral.digits) > 1 for each in shown)
        if shown and is_result:
            if found := self._to_round_number(shown):
                return found
            is_whole = all(isinstance(x, fmpq) and x.q == 1 for pair in self._entries for x in pair)
            # One digit that is cut off may be half of the value, as 1% is of 1.99%.
            is_cut = not is_whole and max(significant_digits(each.numeral) for each in shown) > 1
            if is_cut and self._within(shown, centred=False):
                mended = self._mended(shown)
                advice = f"round them to {mended}" if mended else "round them"
                return Closeness("suspect", rf"the digits are cut off: {advice}, or add \dots")
        data = [
            each for each in doubtful if significant_digits(each.numeral) > 1 and each not in shown
        ]
        movable = data + shown if is_result else data
        if data and self._is_near(_HIDDEN_ROUNDING) and self._within(movable):
            advice = "it holds only if the decimals in it are rounded: show more of their digits"
            return Closeness("suspect", advice)
        if not self._is_approximate:
            return Closeness("refuted")
        if not shown:
            if _falls_like_a_series(self._trees[1]) and self._is_near(_HIDDEN_ROUNDING):
                raise ambiguous("these may be the first terms of a series: bound the rest")
            return Closeness("suspect", "the sides differ by more than rounding explains")
        if shown[0].side == 0 and (has_new or not any(map(_is_named, walk(self._trees[1])))):
            doubt(r"the decimal may be the exact side: put the rounded one after \approx")
        return Closeness("refuted")

    def _to_round_number(self, shown: list[_Digits]) -> Closeness | None:
        """The zeros at the end of a whole number may not be significant."""
        side, numeral, _ = shown[0]
        if self._is_array or not is_integer(numeral) or not numeral.value:
            return None
        kept = numeral.digits.rstrip("0")
        zeros = len(numeral.digits) - len(kept)
        is_rounded = self._within([_Digits(side, numeral, _TEN**zeros)])
        if not self._is_approximate:
            exact = self._entries[0][1 - side]
            # Between two whole numbers, one final zero is more likely a slip than a rounding.
            fewest_zeros = 2 if isinstance(exact, fmpq) and exact.q == 1 else 1
            if is_rounded and len(kept) > 1 and zeros >= fewest_zeros:
                return Closeness("suspect", r"it holds only as a round number: write \approx")
            return None
        if is_rounded and self._is_near(_ROUND_NUMBERS):
            return Closeness("confirmed")
        if is_rounded:
            raise ambiguous("the zeros at the end of this number may not be significant")
        looks_round = zeros or (len(kept) > 2 and kept[-1] == "5")
        if looks_round and self._is_near(2 * _ROUND_NUMBERS):
            return Closeness(
                "suspect", f"this is only an estimate: it rounds to {self._mended(shown)}"
            )
        return None

    def _is_near(self, share: fmpq) -> bool:
        return all(
            _is_at_most(gap, scalars.multiply(share, scalars.absolute(right)))
            for gap, (_, right) in zip(self._gaps, self._entries, strict=True)
        )

    def _differences(self, moves: Iterable[tuple[_Digits, fmpq]]) -> list[Scalar]:
        """Left minus right, entry by entry, with each numeral moved by a share of its unit."""
        by_side: tuple[dict[int, fmpq], ...] = ({}, {})
        for digits, share in moves:
            by_side[digits.side][id(digits.numeral)] = digits.unit * share
        left, right = self._side_with(0, by_side[0]), self._side_with(1, by_side[1])
        return [scalars.subtract(a, b) for a, b in self._paired(left, right)]

    def _side_with(self, side: int, moves: Mapping[int, fmpq]) -> Value:
        if not moves:
            return self._values[side]
        tree = _moved(self._trees[side], moves)
        return tree.value if isinstance(tree, Constant) else self._value_of(tree)

    def _within(self, numerals: list[_Digits], scale: fmpq = ONE, *, centred: bool = True) -> bool:
        """Whether rounding these could close the gap. Digits that are cut off are not centred."""
        groups: dict[tuple[str, int], list[_Digits]] = {}
        for each in numerals[:_MOST_NUMERALS] if not self._is_array else numerals:
            groups.setdefault((each.numeral.digits, each.side), []).append(each)
        half = scale / 2
        start = self._gaps
        slack: list[Scalar] = [ZERO] * len(start)
        for group in groups.values():
            ends = (self._differences((each, share) for each in group) for share in (half, -half))
            for at, (middle, *moved) in enumerate(zip(start, *ends, strict=True)):
                shifts = [scalars.absolute(scalars.subtract(end, middle)) for end in moved]
                slack[at] = scalars.add(slack[at], _larger(*shifts))
        if centred:
            return all(map(_is_at_most, start, slack))
        gaps = self._differences((each, half) for each in numerals)
        whole_unit = self._differences((each, scale) for each in numerals)
        is_a_unit_off = any(
            gap == ZERO != before for gap, before in zip(whole_unit, start, strict=True)
        )
        return all(map(_is_at_most, gaps, slack)) and not is_a_unit_off

    def _mended(self, shown: list[_Digits]) -> str | None:
        """The digits that a single number should have had."""
        if self._is_array:
            return None
        (gap,), (after,) = self._gaps, self._differences([(shown[0], ONE)])
        steps = scalars.divide(gap, scalars.subtract(gap, after))
        numeral, unit = shown[0].numeral, shown[0].unit
        value = scalars.add(numeral.value, scalars.multiply(steps, unit))
        return decimal(value, len(numeral.digits.partition(".")[2]))


def _digits(results: list[_Digits]) -> tuple[str, ...]:
    return tuple(each.numeral.digits for each in results if not is_integer(each.numeral))


def _is_named(node: Node) -> bool:
    return isinstance(node, Name | Root | Call | Logarithm)


def _larger(a: Scalar, b: Scalar) -> Scalar:
    """Two shifts that can't be told apart are equally good."""
    try:
        return arithmetic.extreme([a, b], 1)
    except Undecided as problem:
        if problem.kind == "limit":
            raise
        return a


def _is_at_most(gap: Scalar, slack: Scalar) -> bool:
    return scalars.compare(scalars.absolute(gap), slack) <= 0


def begins_with(value: Value, digits: Number) -> bool:
    r"""Whether a value starts with the digits of `3.14\dots`.

    Digits that were rounded and not cut off, or that may go on as nines, are in doubt.
    """
    amount, shown, unit = scalar(value), digits.value, _unit(digits)
    if scalars.compare(amount, shown) >= 0 and scalars.compare(amount, shown + unit) < 0:
        return True
    if (
        scalars.compare(amount, shown - unit / 2) >= 0
        and scalars.compare(amount, shown + unit) <= 0
    ):
        doubt("digits before dots are read as cut off, not rounded")
    return False


def _falls_like_a_series(side: Node) -> bool:
    """Whether each term is far below the one before, as in `0.1-0.005+0.00033`."""
    terms = [*map(unsigned, side.terms)] if isinstance(side, Sum) else []
    sizes = [term.value for term in terms if isinstance(term, Number)]
    return len(sizes) == len(terms) > 2 and all(a > 2 * b for a, b in pairwise(sizes))

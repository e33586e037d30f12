"""Dots, read only when exactly one pattern fits every term that is written out.

The terms on either side of the dots must have one shape. Each place in which they differ then
goes up by a fixed step or by a fixed ratio, all for the same number of terms.
"""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from flint import fmpq

from claimbook.algebra import arithmetic
from claimbook.algebra.equality import equal
from claimbook.algebra.errors import Undecided, ambiguous
from claimbook.algebra.evaluation import names, products, sums
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import doubt, spend
from claimbook.algebra.numbers import scalars
from claimbook.algebra.syntax.tree import (
    DOTS,
    NAMES,
    Node,
    constant,
    core,
    is_integer,
    is_literal,
    unsigned,
    walk,
)
from claimbook.algebra.values import ONE, SCALARS, Scalar, Value, integer, rational, scalar

_MOST_SLOTS = 4
_ONE_TERM = "one term does not fix the pattern of these dots: write a second"
_TWO_TERMS = "two terms do not fix the pattern of these dots: write a third"
_SHAPES = ("operator", "power", "postfix", "term", "product", "paren", "sum", "name", "alone")


class _Slot(NamedTuple):
    """A place in the term before the dots, and how it moves."""

    start: fmpq
    step: fmpq
    is_ratio: bool

    def at(self, count: int) -> Scalar:
        if self.is_ratio:
            return scalars.multiply(self.start, scalars.power(self.step, fmpq(count)))
        return scalars.add(self.start, self.step * count)


def dotted(node: Node, place: Place) -> Value:
    if node.text == "+" and unsigned(node.args[-1]) is DOTS:
        return _endless_sum(node.args[:-1], place)
    parts = _factors(node.args, place) if node.text == "*" else node.args
    if node.text == "+" and (terms := _alternating(parts, place)):
        return sums.FOLDS["sum"](terms)
    first, last = parts[0], parts[-1]
    if first.text == last.text == "frac" and first.args[0] == last.args[0]:
        first, last = first.args[1], last.args[1]
    if len(parts) == 3 and is_integer(first) and is_integer(last):
        start, end = integer(first.value), integer(last.value)
        if start > 1 and (node.text == "*" or end % start == 0):
            doubt(_ONE_TERM)
    return sums.FOLDS["sum" if node.text == "+" else "prod"](expand(parts, place))


def _factors(parts: tuple[Node, ...], place: Place) -> tuple[Node, ...]:
    r"""In `n(n-1)\cdots1`, factors side by side are terms of their own."""
    beside = {at + step for at, part in enumerate(parts) if part is DOTS for step in (-1, 1)}
    if sum(part.kind == "product" for part in parts) > len(beside):
        return parts  # as in 2n\cdot3n\cdots9n, where the dots mark off the terms
    return tuple(factor for part in parts for factor in _side_by_side(part, place))


def _side_by_side(node: Node, place: Place) -> list[Node]:
    if node.kind != "product":
        return [node]
    found: list[Node] = []
    for factor in (part for each in node.args for part in products.spelled(each, place)):
        if found and found[-1].kind == "number" and core(factor).kind in NAMES:
            raise _unclear()  # 2n is one factor, or two
        is_applied = bool(found) and core(factor).kind == "paren" and _applies(found[-1], place)
        found.append(Node("product", (found.pop(), factor)) if is_applied else factor)
    return found


def _applies(head: Node, place: Place) -> bool:
    return core(head).kind in NAMES and not isinstance(names.look_up(core(head), place), SCALARS)


def _alternating(parts: tuple[Node, ...], place: Place) -> list[Value] | None:
    r"""The terms of `1-2+3-\dots+99`, if the signs that are written alternate throughout."""
    bare = tuple(map(unsigned, parts))
    at = next(index for index, part in enumerate(bare) if part is DOTS)
    minus = [part.kind == "negative" for part in parts]
    if at < 3 or any(a == b for a, b in pairwise(minus[:at])):
        return None
    sizes = expand(bare, place)
    signs = [minus[0] != bool(index % 2) for index in range(len(sizes))]
    trailing = minus[at + 1 :]
    if len(sizes) < at + len(trailing) or signs[-len(trailing) :] != trailing:
        raise _unclear()
    return [
        arithmetic.negate(size) if is_minus else size
        for size, is_minus in zip(sizes, signs, strict=True)
    ]


def _unclear() -> Undecided:
    return ambiguous(r"the pattern of these dots is not certain: write more terms, or use \sum")


def _endless_sum(terms: tuple[Node, ...], place: Place) -> Value:
    if len(terms) < 3 or any(unsigned(term) is DOTS for term in terms):
        raise _unclear()
    values = [scalar(place.value(term)) for term in terms]
    ratios = list(map(scalars.divide, values[1:], values))
    if not all(scalars.equal(ratio, ratios[0]) for ratio in ratios):
        raise _unclear()
    return sums.geometric_series(values[0], ratios[0])


def expand(parts: tuple[Node, ...], place: Place) -> list[Value]:
    places = [index for index, part in enumerate(parts) if unsigned(part) is DOTS]
    if not places:
        return [place.value(part) for part in parts]
    at = places[0]
    if len(places) > 1 or at in (0, len(parts) - 1) or parts[at] is not DOTS:
        raise _unclear()
    leading = [place.value(part) for part in parts[:at]]
    trailing = [place.value(part) for part in parts[at + 1 :]]
    found: list[tuple[list[Value], list[_Slot]]] = []
    for template, slots, count in _patterns(parts[:at], parts[-1], place):
        spend(5 * abs(count))
        values = _fitted(template, slots, count, leading, trailing, place)
        if values is not None:
            found.append((values, slots))
    return _chosen(found, parts, len(leading))


def _chosen(
    found: list[tuple[list[Value], list[_Slot]]], parts: tuple[Node, ...], shown: int
) -> list[Value]:
    if not found:
        raise _unclear()
    values, slots = found[0]
    pairs: list[tuple[Node, Node]] = []
    _template(parts[shown - 1], parts[-1], pairs)
    ends = [end for _, end in pairs]
    if any(len(other) != len(values) or not all(map(equal, other, values)) for other, _ in found):
        if shown < 2 or (is_literal(parts[-1]) and any(slot.step != 1 for slot in slots)):
            raise _unclear()
        if parts[-1].kind not in ("name", "paren") or all(map(is_literal, ends)):
            doubt("these dots may also stand for a geometric progression: write a third term")
    if shown < 3 and any(_hints_at_pattern(end, shown) for end in ends):
        doubt(_ONE_TERM if shown == 1 else _TWO_TERMS)
    evident = all(_is_evident(slot, parts[shown - 1]) for slot in slots)
    if shown + len(parts[shown + 2 :]) < 3 and not evident:
        doubt(_TWO_TERMS)
    return values


def _is_evident(slot: _Slot, term: Node) -> bool:
    """That 1/2, 1/3 and 1/6 are evenly spaced is chance."""
    is_plain = slot.is_ratio or slot.step.q == 1 or unsigned(term).kind == "number"
    return (is_plain and abs(slot.step) <= 2) or slot.start == 2 * slot.step


def _hints_at_pattern(end: Node, shown: int) -> bool:
    r"""`1+\dots+n^2` may be squares, and `2+\dots+2n` even numbers."""
    for part in walk(end):
        if part.kind in ("power", "postfix", "function") or part.text in ("binom", "root"):
            return True
        variables = sum(factor.kind != "number" for factor in part.args)
        if part.kind == "product" and (shown == 1 or variables > 1):
            return True
    return False


def _patterns(
    leading: tuple[Node, ...], last: Node, place: Place
) -> Iterator[tuple[Node, list[_Slot], int]]:
    """Candidates, arithmetic ones first: a template, its slots, and the steps to the last term."""
    pairs: list[tuple[Node, Node]] = []
    template = _template(leading[-1], last, pairs)
    if not 0 < len(pairs) <= _MOST_SLOTS:
        raise _unclear()
    ends = [(rational(place.value(a)), rational(place.value(z))) for a, z in pairs]
    earlier: dict[str, Node] = {}
    if len(leading) > 1 and _match(template, leading[-2], earlier):
        before = [rational(place.value(earlier[str(index)])) for index in range(len(pairs))]
        moves = [_moves(start, previous) for (start, _), previous in zip(ends, before, strict=True)]
    else:
        moves = [_guesses(start, end, len(leading), last) for start, end in ends]
    for slots in product(*moves):
        counts = {_count(slot, end) for slot, (_, end) in zip(slots, ends, strict=True)}
        count = counts.pop() if len(counts) == 1 else None
        if count is not None and count >= (1 if is_literal(last) else -len(leading)):
            yield template, list(slots), count


def _moves(start: fmpq, previous: fmpq) -> list[_Slot]:
    slots = [_Slot(start, start - previous, False)] if start != previous else []
    if previous and start and abs(start) != abs(previous):
        slots.append(_Slot(start, start / previous, True))
    return slots


def _guesses(start: fmpq, end: fmpq, shown: int, last: Node) -> list[_Slot]:
    """With one term of the right shape, count by ones; or come from 1, as `1+\\frac13` does."""
    if shown > 1:
        return [_Slot(start, ONE, False), _Slot(start, -ONE, False), *_moves(start, ONE)]
    if start.q != 1:
        return []
    return [_Slot(start, -ONE if end < start and is_literal(last) and end == 1 else ONE, False)]


def _count(slot: _Slot, end: fmpq) -> int | None:
    if not slot.is_ratio:
        count = (end - slot.start) / slot.step
        return int(count) if count.q == 1 else None
    most = (end / slot.start).height_bits() // max(slot.step.height_bits() - 1, 1)
    spend((most + 4) * (1 + (end.height_bits() + 4 * slot.step.height_bits()) // 64))
    value = slot.start / slot.step**3
    for steps in range(-3, most + 1):
        if value == end:
            return steps
        value *= slot.step
    return None


def _template(first: Node, last: Node, pairs: list[tuple[Node, Node]]) -> Node:
    """What two terms have in common, with a numbered slot wherever they differ."""
    if first == last:
        return first
    if _same_shape(first, last):
        parts = tuple(_template(a, z, pairs) for a, z in zip(first.args, last.args, strict=True))
        return Node(first.kind, parts, first.text, "#" if first.tag else "", first.words)
    pairs.append((first, last))
    return Node("hole", (), str(len(pairs) - 1))


def _same_shape(a: Node, b: Node) -> bool:
    alike = (a.kind, a.text, a.words, len(a.args)) == (b.kind, b.text, b.words, len(b.args))
    if alike and a.kind == "negative":
        return _same_shape(a.args[0], b.args[0])
    return alike and bool(a.args) and a.kind in _SHAPES


def _match(template: Node, term: Node, found: dict[str, Node]) -> bool:
    if template.kind == "hole":
        found[template.text] = term
        return True
    if not _same_shape(template, term):
        return template == term
    return all(_match(a, b, found) for a, b in zip(template.args, term.args, strict=True))


def _filled(template: Node, slots: list[_Slot], count: int) -> Node:
    if template.kind == "hole":
        return constant(slots[int(template.text)].at(count))
    if not template.args:
        return template
    parts = tuple(_filled(part, slots, count) for part in template.args)
    return Node(template.kind, parts, template.text, template.tag, template.words)


def _fitted(
    template: Node,
    slots: list[_Slot],
    count: int,
    leading: list[Value],
    trailing: list[Value],
    place: Place,
) -> list[Value] | None:
    """Every term, if the pattern gives those that are written."""
    first = 1 - len(leading)
    written = [*enumerate(leading, first), *enumerate(trailing, count + 1 - len(trailing))]
    try:
        if not all(equal(place.value(_filled(template, slots, k)), v) for k, v in written):
            return None
    except Undecided as problem:
        if problem.kind != "undefined":
            raise
        place.run.meter.assumptions += 1
        return None
    return [place.value(_filled(template, slots, k)) for k in range(first, count + 1)]

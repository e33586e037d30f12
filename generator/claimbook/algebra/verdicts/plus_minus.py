r"""`a\pm b` as two values, or as the two ends of an interval."""

from collections.abc import Callable
from itertools import accumulate

from msgspec.structs import replace

from claimbook.algebra.errors import Undecided, ambiguous
from claimbook.algebra.statements.sides import Side
from claimbook.algebra.tree.vocabulary import DEPTH
from claimbook.algebra.verdicts.comparisons import Comparison
from claimbook.algebra.verdicts.deciding import STRENGTHS, Decision
from claimbook.verdict import HOLDING

SIGNS = frozenset({r"\pm", r"\mp"})
_PAIRS = ("(", "[", r"\{")


def _with_signs(side: Side, signs: str) -> Side:
    chosen = dict(zip((r"\pm", r"\mp"), signs, strict=True))
    tokens = replace(side.tokens, texts=[chosen.get(text, text) for text in side.tokens.texts])
    return Side(tokens, side.places.start, side.places.stop)


def _depths(side: Side) -> list[int]:
    return [*accumulate(DEPTH.get(text, 0) for text in side.texts)]


def _two_values(side: Side) -> tuple[Side, Side] | None:
    r"""The values of a `\pm`, with minus first; or the members of a pair, an interval or a set."""
    if not SIGNS.isdisjoint(side.texts):
        return _with_signs(side, "-+"), _with_signs(side, "+-")
    depths, first, stop = _depths(side), side.places.start, side.places.stop
    commas = [first + at for at, text in enumerate(side.texts) if text == "," and depths[at] == 1]
    if len(commas) != 1 or side.texts[0] not in _PAIRS or 0 in depths[:-1]:
        return None
    return Side(side.tokens, first + 1, commas[0]), Side(side.tokens, commas[0] + 1, stop - 1)


def _may_be_a_tolerance(side: Side) -> bool:
    """Errors of measurement are combined by other rules, and may be relative."""
    depths = [depth for text, depth in zip(side.texts, _depths(side), strict=True) if text in SIGNS]
    is_measured = any("." in text for text in side.texts)
    return len(depths) > 1 or (
        bool(depths) and (r"\%" in side.texts or (is_measured and depths[0] > 0))
    )


def decided(comparison: Comparison, decide: Callable[[Comparison], Decision]) -> Decision:
    """Two values may be given in either order."""
    left, right = map(_two_values, comparison.sides)
    is_limit = left is not None and r"\lim" in comparison.left.texts
    if is_limit and right is None:
        right = comparison.right, comparison.right
    if left is None or right is None:
        raise ambiguous(r"\pm gives two values: compare it with another \pm, a pair or an interval")
    attempts = []
    for others in (right,) if is_limit else (right, right[::-1]):
        links = (replace(comparison, left=a, right=b) for a, b in zip(left, others, strict=True))
        attempts.append(found := [*map(decide, links)])
        if problem := next((each.problem for each in found if each.problem), None):
            raise Undecided(problem.kind, problem.message, problem.names)
        if all(each.status in HOLDING for each in found):
            break
    best = max(attempts, key=lambda found: sorted(STRENGTHS[each.status] for each in found))
    weakest = min(best, key=lambda each: STRENGTHS[each.status])
    if weakest.status not in HOLDING and any(map(_may_be_a_tolerance, comparison.sides)):
        raise ambiguous(r"this \pm may be an error of measurement, or its signs may be independent")
    a, b = (each.values for each in best)
    return replace(weakest, values=a and b and ((a[0], b[0]), (a[1], b[1])))

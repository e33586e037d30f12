"""Figures on two axes: functions, and points."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from claimbook.algebra import BUILTINS, Scope, Undecided, call_of
from claimbook.algebra.errors import undefined, unreadable
from claimbook.algebra.functions import ARGUMENT, free_letters, function_of
from claimbook.algebra.limits import over_limit
from claimbook.algebra.values.kinds import Infinity, Scalar, Value, entries, scalar
from claimbook.checking.figures.arguments import Argument, allow, row_of, size_of
from claimbook.checking.figures.curves import LARGEST, SAMPLES, Sampled
from claimbook.model.figure import Curve, Plot, Points, Shading

MAX_CURVES = 5
MAX_POINTS = 500
_LISTED = 10
"""The number of steps in the table of values."""
_FINEST = 10**9

Function = Callable[[Scalar], Value]


def plot(scope: Scope, *arguments: Argument) -> Plot:
    given, shaded = without_range(arguments)
    if len(given) < 3:
        raise unreadable("write it as plot(f,a,b), with any range to shade after that")
    *formulas, first, last = given
    low, high = place_of(first), place_of(last)
    if low >= high:
        raise undefined(f"{first.latex} must be less than {last.latex}")
    functions, variable = _functions(scope, formulas)
    if variable is None:
        advice = "declare a function, or use a letter that is not declared"
        raise unreadable(f"nothing varies in {formulas[0].latex}: {advice}")
    return shade(traced(functions, low, high, variable), shaded)


def scatter(scope: Scope, across: Argument, up: Argument, *formulas: Argument) -> Plot:
    xs, ys = entries(across.value), entries(up.value)
    if len(xs) != len(ys):
        raise undefined(f"{across.latex} has {len(xs)} entries, and {up.latex} has {len(ys)}")
    allow(len(xs), MAX_POINTS, "points")
    points = Points((across.latex, up.latex), row_of(xs), row_of(ys))
    places, heights = ([_drawable(each.size) for each in row] for row in (points.xs, points.ys))
    room = (max(places) - min(places)) / 20 or abs(places[0]) / 10 or Fraction(1)
    functions, _ = _functions(scope, formulas)
    figure = traced(functions, min(places) - room, max(places) + room, across.latex)
    heights += map(Fraction, figure.heights if functions else ())
    return replace(figure, points=points, heights=(float(min(heights)), float(max(heights))))


def traced(
    functions: Sequence[tuple[str, Function]], low: Fraction, high: Fraction, variable: str
) -> Plot:
    allow(len(functions), MAX_CURVES, "curves")
    if (high - low) * _FINEST < max(abs(low), abs(high)) or (high - low) * LARGEST < 1:
        raise over_limit("its range is too short to draw")
    curves = []
    heights: list[float] = []
    for name, function in functions:
        sampled = Sampled(function, low, high)
        if sum(height is not None for height in sampled.heights) < SAMPLES // 10:
            reason = f": {sampled.failure.message}" if sampled.failure else ""
            raise undefined(f"{name} has no real value on most of this range{reason}")
        lines = sampled.lines()
        heights += sampled.extent(lines)
        curves.append(Curve(name, lines, tuple(sampled.heights[:: SAMPLES // _LISTED])))
    extent = min(heights, default=0.0), max(heights, default=0.0)
    return Plot(variable, (low, high), extent, tuple(curves))


def without_range(arguments: Sequence[Argument]) -> tuple[Sequence[Argument], list[Argument]]:
    """The last argument may be a range to shade, `[c, d]`. It is given as its two ends."""
    last = arguments[-1]
    if not (ends := _parts(last, "[(", "])")) or len(ends) != 2:
        return arguments, []
    return arguments[:-1], ends


def shade(figure: Plot, ends: Sequence[Argument]) -> Plot:
    if not ends:
        return figure
    low, high = figure.places
    first, last = (
        (high if end.value.sign > 0 else low) if isinstance(end.value, Infinity) else place_of(end)
        for end in ends
    )
    if max(first, low) >= min(last, high):
        raise undefined("the range to shade is empty, or lies outside the figure")
    places = float(max(first, low)), float(min(last, high))
    return replace(figure, shading=Shading((ends[0].latex, ends[1].latex), places))


def place_of(argument: Argument) -> Fraction:
    if isinstance(argument.value, Infinity):
        raise undefined("the ends of a figure must be finite")
    size = _drawable(size_of(scalar(argument.value)))
    # An irrational end has hundreds of digits, which every sample would carry.
    return size if size.denominator < 2**64 else Fraction(f"{float(size):.15g}")


def _drawable(size: Fraction) -> Fraction:
    if abs(size) > LARGEST:
        raise over_limit("a number here is too large to draw")
    return size


def _parts(argument: Argument, openers: str, closers: str) -> list[Argument]:
    """What a pair of brackets lists, if the argument is just that."""
    latex = argument.latex.replace(r"\left", "").replace(r"\right", "").strip()
    if latex[:1] in openers and latex[-1:] in closers and len(latex) > 2:
        _, parts = call_of(f"f({latex[1:-1]})")
        return [Argument(part, argument.scope) for part in parts] if len(parts) > 1 else []
    return []


def _each(formulas: Sequence[Argument]) -> Iterator[Argument]:
    for formula in formulas:
        yield from _parts(formula, "[(", "])") or [formula]


def _functions(
    scope: Scope, formulas: Sequence[Argument]
) -> tuple[list[tuple[str, Function]], str | None]:
    """The named functions, and the letter that varies in them.

    The letter is empty if the formulas name none, and None if they are all constant.
    """
    functions, variable = [], None
    for formula in _each(formulas):
        latex, letters = formula.latex, free_letters(formula.latex, scope)
        if len(letters) > 1:
            raise unreadable(f"only one letter may vary, and {', '.join(letters)} are not declared")
        # A letter alone is more likely a misspelt function than the line through the origin.
        if letters == [latex.strip()] and letters[0] not in ("x", variable):
            raise Undecided("unknown-name", f"{latex} is not declared")
        if letters:
            variable = variable or letters[0]
        elif not _is_constant(formula):
            latex, variable = f"{latex}({ARGUMENT})", variable or ""
        name = rf"\operatorname{{{formula.latex}}}" if formula.latex in BUILTINS else formula.latex
        functions.append((name, function_of(latex, (*letters, ARGUMENT)[0], scope)))
    return functions, variable


def _is_constant(formula: Argument) -> bool:
    with suppress(Undecided):
        scalar(formula.value)
        return True
    return False

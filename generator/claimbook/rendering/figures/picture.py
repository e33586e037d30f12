"""What every figure is made of: labels, numbers, axes and a table."""

import math
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from html import escape

from msgspec import Struct

from claimbook.model.figure import Amount, Row
from claimbook.rendering.graphs.labels import shorten, text_width
from claimbook.typesetting import Typesetter

FONT = 13
_LONGEST_EXACT = 11
_MARK_DIGITS = 12
_LONGEST_LABEL = 800


class Math(Struct, frozen=True):
    """A formula in a caption, as it was written for the checker."""

    latex: str


class Picture(Struct, frozen=True):
    svg: str
    view: tuple[int, int, int, int]
    title: str
    """Plain text, for those who can't see the picture."""
    caption: tuple[str | Math, ...]
    table: str


def width_of(words: str) -> int:
    return text_width(words) * FONT // 100


def text(x: float, y: float, words: str, style: str = "") -> str:
    """Centred on the point, unless its class says otherwise."""
    attribute = f' class="{style}"' if style else ""
    return f'<text x="{x:.0f}" y="{y + 4.5:.0f}"{attribute}>{escape(words, quote=False)}</text>'


def labels(latex: Iterable[str], typesetter: Typesetter) -> list[str]:
    return [shorten(typesetter.plain(label), _LONGEST_LABEL) for label in latex]


def in_full(amount: Amount, typesetter: Typesetter) -> str:
    return typesetter.plain(amount.latex) if amount.latex else rounded(amount.size, exact=False)


def number(amount: Amount, typesetter: Typesetter) -> str:
    """Exact where that is short enough to read in a picture."""
    exact = in_full(amount, typesetter)
    return exact if len(exact) <= _LONGEST_EXACT else rounded(amount.size, exact=False)


def rounded(value: Fraction, *, exact: bool = True) -> str:
    """Three significant digits, with a sign that says so if any were lost."""
    near = _decimal(value, 3)
    digits = f"{near:f}" if -5 < near.adjusted() < 6 else f"{near:e}"
    return ("" if exact and near == value else "≈") + digits.replace("-", "−")


def _decimal(value: Fraction, digits: int) -> Decimal:
    return Context(prec=digits).divide(Decimal(value.numerator), value.denominator).normalize()


def ticks(low: Fraction, high: Fraction, most: int = 5) -> list[Fraction]:
    """A few round values that span a range."""
    span = high - low or Fraction(1)
    unit = Fraction(10) ** math.floor(math.log10(span.numerator) - math.log10(span.denominator) - 1)
    step = next(unit * size for size in (1, 2, 5, 10, 20, 50) if span <= most * unit * size)
    return [step * n for n in range(math.floor(low / step), math.ceil((low + span) / step) + 1)]


def mark_names(marks: list[Fraction]) -> list[str]:
    """All in one notation: with exponents only if the scale as a whole needs them."""
    values = [_decimal(mark, _MARK_DIGITS) for mark in marks]
    is_plain = -5 < max((value.adjusted() for value in values if value), default=0) < 9
    return [f"{v:{',f' if is_plain or not v else 'e'}}".replace("-", "−") for v in values]


class Axis(Struct, frozen=True):
    """A vertical scale, drawn from `y = 0` down."""

    marks: list[Fraction]
    height: int

    def y(self, value: Fraction) -> float:
        return float(self.height * (self.marks[-1] - value) / (self.marks[-1] - self.marks[0]))

    @property
    def margin(self) -> int:
        # Digits are set at one width, which is more than the usual.
        return max(width_of(name) + len(name) // 2 for name in mark_names(self.marks)) + 10

    def draw(self, width: int) -> str:
        return "".join(
            f'<path class="{"cb-grid" if mark else "cb-lines"}" d="M0 {self.y(mark):.0f}h{width}"/>'
            + text(-6, self.y(mark), name, "cb-tick cb-end")
            for mark, name in zip(self.marks, mark_names(self.marks), strict=True)
        )


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Cells are HTML, and the first of each row heads it."""
    top = "".join(f'<th scope="col">{cell}</th>' for cell in head)
    body = "".join(
        f'<tr><th scope="row">{first}</th>{"".join(f"<td>{cell}</td>" for cell in rest)}</tr>'
        for first, *rest in rows
    )
    return f'<div tabindex="0"><table class="cb-table"><tr>{top}</tr>{body}</table></div>'


def matrix_table(
    corner: str, down: Sequence[str], across: Sequence[str], rows: Sequence[Row], setter: Typesetter
) -> str:
    def name(latex: str) -> str:
        return escape(setter.plain(latex))

    return table(
        [corner, *map(name, across)],
        (
            [name(label), *(escape(in_full(entry, setter)) for entry in row)]
            for label, row in zip(down, rows, strict=True)
        ),
    )

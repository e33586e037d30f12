r"""An alignment with several columns, put in the order in which it is read: column by column.

In `a&=1 & b&=2 \\ &=3 & &=4`, the second row goes on with both chains, not with the last one.
"""

from claimbook.algebra.statements.pieces import PUNCTUATION, ROW
from claimbook.algebra.tree.vocabulary import DEPTH, INFIX, RELATIONS
from claimbook.latex.tokens import Tokens

_CELL = "&"
_NO_MEANING = PUNCTUATION - {ROW}
_JOINING = RELATIONS | INFIX

Cell = list[int]


def by_columns(tokens: Tokens) -> Tokens:
    texts = tokens.texts
    rows = _rows(texts)
    starts = sorted({at for row in rows for at in _column_starts(row, texts)})
    if not starts or ROW not in texts:
        return tokens
    row_break = texts.index(ROW)
    order: list[int] = []
    for first, stop in zip([0, *starts], [*starts, None], strict=True):
        for row in rows:
            if any(_content(cell, texts) for cell in row[first:stop]):
                order += [index for cell in row[first:stop] for index in cell] + [row_break]
    return tokens.picked(order)


def _rows(texts: list[str]) -> list[list[Cell]]:
    """The places of the tokens in each cell, with the `&` that ends it."""
    rows: list[list[Cell]] = [[[]]]
    depth = 0
    for index, text in enumerate(texts):
        depth += DEPTH.get(text, 0)
        if text == ROW and not depth:
            rows.append([[]])
            continue
        rows[-1][-1].append(index)
        if text == _CELL and not depth:
            rows[-1].append([])
    return rows


def _content(cell: Cell, texts: list[str]) -> list[str]:
    return [texts[index] for index in cell if texts[index] not in _NO_MEANING]


def _column_starts(row: list[Cell], texts: list[str]) -> list[int]:
    """A column starts where a statement is complete, and what follows does not go on with it."""
    starts: list[int] = []
    column: list[str] = []
    after = 0
    for at, cell in enumerate(row):
        content = _content(cell, texts)
        if not content:
            continue
        is_complete = not RELATIONS.isdisjoint(column) and column[-1] not in _JOINING
        # The `-b` of `a&=1 & -b&=2` starts a statement, though a minus could go on with one.
        is_signed_side = content[0] == "-" and any(
            _content(later, texts)[:1] == ["="] for later in row[at + 1 : at + 2]
        )
        if is_complete and (content[0] not in _JOINING or is_signed_side) and after > 1:
            starts.append(after)
            column = []
        column += content
        after = at + 1
    return starts

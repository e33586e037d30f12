"""What other files need to know of a file's texts: its labels, its citations and its pictures."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from claimbook.latex.labels import TAG, labels_in, rows
from claimbook.model.item import Equation, Item, Written
from claimbook.model.text import Cite, Text
from claimbook.reading.pictures import images_in

_Written = TypeVar("_Written", bound=Written)
_LABEL_OR_CITE = re.compile(r"\\(?:label|cite)")


def with_apparatus(written: _Written) -> _Written:
    """Fills in `equations`, `cited_works` and `images`. Most files have none, and cost nothing."""
    sources = written.sources if isinstance(written, Item) else ()
    keys = [source.cite.value for source in sources if source.cite]
    typed = written.file.text
    if not (
        keys or "@" in typed or ("!" in typed and "![" in typed) or _LABEL_OR_CITE.search(typed)
    ):
        return written
    keys += [cited.key for _, cite in written.spans(Cite) for cited in cite.works]
    return replace(
        written,
        equations=tuple(equations_in(written.texts)),
        cited_works=tuple(dict.fromkeys(keys)),
        images=tuple(dict.fromkeys(image.url for _, image in images_in(written.texts))),
    )


def equations_in(texts: Iterable[Text]) -> Iterator[Equation]:
    """A label that is used again belongs to its first display."""
    seen: set[str] = set()
    displays = ((text, *ranked) for text in texts for ranked in enumerate(text.labelled))
    for text, rank, formula in displays:
        for row in rows(formula.latex):
            if labels := tuple(dict.fromkeys(x for x in labels_in(row) if x and x not in seen)):
                seen.update(labels)
                tag = TAG.search(row)
                number = tag[1].replace("$", "").strip() if tag else ""
                yield Equation(labels, number, formula.latex, text.key, rank)

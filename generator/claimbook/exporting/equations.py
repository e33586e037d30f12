"""The numbers and labels of one display, made to agree with those on the site."""

from collections.abc import Iterable, Sequence

from claimbook.exporting.contents import Contents, Counters
from claimbook.exporting.formulas import Formulas
from claimbook.model.library import Library
from claimbook.model.numbering import Target
from claimbook.model.text import Formula, Text


def targets_of(display: Formula, text: Text, library: Library) -> dict[str, Target]:
    """The equations that this display numbers, by their labels."""
    starts = [each.start for each in text.labelled]
    if display.start not in starts:
        return {}
    place = text.key, starts.index(display.start)
    return {
        name: target
        for name, target in library.numbering.equations.get(text.file.path, {}).items()
        if target.equation and (target.equation.key, target.equation.rank) == place
    }


class EquationNumbers:
    def __init__(
        self, library: Library, contents: Contents, counters: Counters, formulas: Formulas
    ) -> None:
        self._is_numbered = library.settings.numbered
        self._contents, self._counters, self._formulas = contents, counters, formulas

    def of_row(self, unused: dict[str, Target], labels: Sequence[str], tag: str) -> str:
        r"""The `\tag` and `\label` that end a row. Its labels are taken out of `unused`."""
        found = [unused.pop(name) for name in labels if name in unused]
        # Several labels may name one equation.
        targets = list({id(target): target for target in found}.values())
        if tag:
            command, _, words = tag[:-1].partition("{")
            tag = f"{command}{{{self._tag(words)}}}"
        elif targets and self._is_numbered:
            number = targets[0].number
            tag = "" if self._counters.advance_to("equation", number) else rf"\tag{{{number}}}"
        name = self._contents.label_of(targets[0]) if targets else None
        # LaTeX gives one number to what it can't cut into rows, so any others stand before it.
        others = self.in_line(targets[1:])
        parts = (others and rf"\quad\mbox{{{others}}}", tag, name and rf"\label{{{name}}}")
        return "".join(f" {part}" for part in parts if part)

    def in_line(self, targets: Iterable[Target]) -> str:
        """Numbers that are set in the line of text, where LaTeX would give none."""
        labels = {self._contents.label_of(target): target for target in targets}
        return "".join(
            rf" \linenumber{{{name}}}{{{self._tag(target.number)}}}"
            for name, target in labels.items()
            if name
        )

    def _tag(self, words: str) -> str:
        r"""The site reads `\tag{\ast}` as mathematics, but LaTeX would read it as words."""
        if "$" not in words and any(sign in words for sign in "\\^_"):
            return self._formulas.inline(words)
        return self._formulas.bare(rf"\text{{{words}}}")[len(r"\text{") : -1]

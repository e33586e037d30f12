"""A LaTeX document as one tree, in which a short sign stands for each formula."""

import re
from bisect import bisect_right
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from pylatexenc import latexwalker, macrospec

from claimbook.documents.tex.macros import Macros
from claimbook.documents.tex.reader import read_book
from claimbook.documents.tex.tokens import text_of
from claimbook.importing.latex.attachments import Attachments
from claimbook.importing.latex.signs import FORMULA, without_signs
from claimbook.importing.output import NoSource, Notice
from claimbook.latex.labels import as_note, labels_in
from claimbook.model.manuscript import Passage
from claimbook.model.text import Flaw, Formula
from claimbook.typesetting import Typesetter

Node: TypeAlias = Any

_ARGUMENTS = {
    "{": "uses lean proves discussion label url text textsuperscript home github dochome"
    " addvspace thanks texttt textsl textup textnormal textsf mbox underline cline index"
    " pagestyle thispagestyle bibliographystyle bibliography theoremstyle graphicspath",
    "*{": "ref eqref cref Cref autoref nameref vref pageref vspace hspace",
    "[{": "footnote footnotetext caption title author date hyperref bibitem color addbibresource",
    "*[{": "includegraphics part chapter section subsection subsubsection paragraph subparagraph",
    "*[[{": "cite citep citet parencite textcite autocite",
    "{{": "href texorpdfstring textcolor setlength setcounter addtocounter numberwithin",
    "{{{": "multicolumn multirow addcontentsline",
}
_ENVIRONMENTS = {
    "[": "proof description solution hint",
    "[{": "tabular longtable minipage",
    "{": "thebibliography",
}


class Source:
    def __init__(self, main: Path) -> None:
        self.main = main
        self.macros = _portable(read_book(main).macros)
        self.typesetter = Typesetter(tuple(self.macros.items()))
        book = read_book(main, kept={f"\\{name.partition('[')[0]}" for name in self.macros})
        self.theorems = book.theorems
        self.notices = [
            Notice(Path(f"{each.position.file}:{each.position.line}"), each.message, failed=True)
            for each in book.findings
        ]
        self.formulas: list[Formula] = []
        self._starts: list[int] = []
        self._origins: list[tuple[Passage, int]] = []
        self._parts: list[str] = []
        self._length = 0
        for section in book.sections:
            self._add(section.as_typed())
        self.text = "".join(self._parts).partition(r"\end{document}")[0]
        opening = re.search(r"\\begin\{document\}", self.text)
        self.body_start = opening.end() if opening else 0
        everything = " ".join([self.text, *(formula.latex for formula in self.formulas)])
        self.label_of_note = {as_note(label): label for label in labels_in(everything)}
        """Reading the document has turned each reference inside a formula into a note."""
        self.equations: set[str] = set()
        """The labels that were written with their displays."""
        self.attachments = Attachments(main.parent, self.text)
        for problem in self.attachments.problems:
            self.notices.append(Notice(main, f"its bibliography is not copied: {problem}"))

    def _add(self, passage: Passage) -> None:
        done = 0
        for span in passage.spans:
            self._append(without_signs(passage.value[done : span.start]), passage, done)
            if isinstance(span, Formula):
                self._append(FORMULA.of(len(self.formulas)), passage, span.start)
                self.formulas.append(span)
            elif isinstance(span, Flaw):
                self.notices.append(Notice(_place(passage, span.start), span.message))
            done = span.end
        self._append(without_signs(passage.value[done:]), passage, done)

    def _append(self, text: str, passage: Passage, offset: int) -> None:
        self._starts.append(self._length)
        self._origins.append((passage, offset))
        self._parts.append(text)
        self._length += len(text)

    def note(self, node: Node, message: str) -> None:
        index = bisect_right(self._starts, node.pos) - 1
        passage, offset = self._origins[index]
        self.notices.append(
            Notice(_place(passage, offset + node.pos - self._starts[index]), message)
        )

    def title(self) -> list[Node]:
        found = re.search(r"\\title\b", self.text)
        return (
            last(self._walker.get_latex_nodes(found.start(), read_max_nodes=1)[0][0])
            if found
            else []
        )

    def body(self) -> list[Node]:
        """The preamble is not parsed: it is a program, and its macros are known already."""
        try:
            nodes: list[Node] = self._walker.get_latex_nodes(self.body_start)[0]
        except IndexError:  # The parser raises this for a `\verb` at the very end.
            raise NoSource(f"{self.main} ends in the middle of a command") from None
        return nodes

    @cached_property
    def _walker(self) -> Any:
        context = latexwalker.get_default_latex_context_db()
        environments = {**_ENVIRONMENTS, "[": " ".join([_ENVIRONMENTS["["], *self.theorems])}
        context.add_context_category(
            "claimbook",
            prepend=True,
            macros=[
                macrospec.MacroSpec(name, arguments)
                for arguments, names in _ARGUMENTS.items()
                for name in names.split()
            ],
            environments=[
                macrospec.EnvironmentSpec(name, arguments)
                for arguments, names in environments.items()
                for name in names.split()
            ],
        )
        return latexwalker.LatexWalker(self.text, context)


def _place(passage: Passage, offset: int) -> Path:
    position = passage.position(offset)
    return Path(f"{position.file}:{position.line}")


def _portable(macros: Macros) -> dict[str, str]:
    """The macros that a library can have: those with one meaning throughout, which typeset."""
    bodies = {
        name[1:] + (f"[{macro.arguments}]" if macro.arguments else ""): text_of(macro.body).strip()
        for name, macro in macros.meanings.items()
        if macro and macros.definitions[name] == 1 and macro.default is None
        if macro.body and not (macro.is_paired or any(token.is_final for token in macro.body))
    }
    while True:
        typesetter = Typesetter(tuple(bodies.items()))
        unfit = [name for name in bodies if not typesetter.can_use(name)]
        if not unfit:
            return bodies
        bodies = {name: body for name, body in bodies.items() if name not in unfit}


def name_of(node: Node) -> str:
    r"""`\emph` for a command, `proof` for an environment, and nothing for any other node."""
    if isinstance(node, latexwalker.LatexMacroNode):
        return f"\\{node.macroname}"
    return str(getattr(node, "environmentname", ""))


def inside(node: Node) -> list[Node]:
    """What a group or an environment holds. Any other node stands for itself."""
    return [] if node is None else getattr(node, "nodelist", [node]) or []


def arguments(node: Node) -> list[Node]:
    """Each is None if it is optional and was left out."""
    parsed = getattr(node, "nodeargd", None)
    return list(parsed.argnlist or []) if parsed else []


def first(node: Node) -> list[Node]:
    """What the first argument holds."""
    return inside([*arguments(node), None][0])


def last(node: Node) -> list[Node]:
    """What the last argument holds."""
    return inside([None, *arguments(node)][-1])


def typed(nodes: list[Node]) -> str:
    return "".join(node.latex_verbatim() for node in nodes).strip()

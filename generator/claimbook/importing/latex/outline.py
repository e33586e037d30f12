"""A document's pages, and on each its statements with their proofs and the prose between them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from claimbook.importing.latex.prose import Writer
from claimbook.importing.latex.source import Node, Source, inside, last, name_of

_LEVELS = (r"\chapter", r"\section", r"\subsection", r"\subsubsection")
_OF_NO_LEVEL = (r"\part",)
_ANSWERS = ("hint", "solution")


@dataclass(eq=False)
class Text:
    """A statement, a proof or some prose, with the heading or the option that it has."""

    writer: Writer
    title: str
    body: str

    def noted(self, command: str) -> list[str]:
        return self.writer.noted.get(command, [])


@dataclass(eq=False)
class Entry:
    node: Node
    text: Text
    word: str = ""
    """Such as "Lemma". Prose has none."""
    number: str = ""
    heading: str = ""
    """The subsection that it is in."""
    proofs: list[Text] = field(default_factory=list)
    answers: dict[str, Text] = field(default_factory=dict)
    """Its hint and its solution, by those keys."""
    id: str = ""


@dataclass(eq=False)
class Chapter(Entry):
    entries: list[Entry] = field(default_factory=list)


class Outline:
    def __init__(self, source: Source, name: str) -> None:
        self.source = source
        self.written: set[int] = set()
        """The formulas that have found a place."""
        self.title = self._text(source.title(), []).title or name
        parts = list(self._flattened(source.body()))
        names = set(map(name_of, parts))
        self._top = next((level for level in _LEVELS if level in names), None)
        opening = self._text([], [])
        opening.title = self.title
        self.chapters = [Chapter(None, opening)]
        self._by_label: dict[str, Entry] = {}
        self._latest: Entry | None = None
        self._heading: Node = None
        self._under = ""
        self._statements = 0
        self._read(parts)
        if not (opening.body or self.chapters[0].entries):
            del self.chapters[0]

    def _is_structure(self, node: Node) -> bool:
        return (
            name_of(node) in (*_LEVELS, *_OF_NO_LEVEL, *_ANSWERS, "proof")
            or name_of(node) in self.source.theorems
        )

    def _flattened(self, nodes: list[Node]) -> Iterator[Node]:
        """A theorem may stand in a box or a group, which then gives way to what it holds."""
        for node in nodes:
            if not self._is_structure(node) and any(map(self._is_structure, _walk([node]))):
                yield from self._flattened(inside(node))
            else:
                yield node

    def _text(self, title: list[Node], body: list[Node]) -> Text:
        writer = Writer(self.source, self.written)
        return Text(writer, writer.line(title), writer.text(body))

    def _read(self, nodes: list[Node]) -> None:
        prose: list[Node] = []
        for node in nodes:
            if not self._is_structure(node):
                prose.append(node)
                continue
            self._add_prose(prose, before_a_heading=name_of(node).startswith("\\"))
            prose = []
            if name_of(node) == "proof":
                self._add_proof(node)
            elif self._latest and name_of(node) in set(_ANSWERS).difference(self._latest.answers):
                self._latest.answers[name_of(node)] = self._text([], last(node) + inside(node))
            elif name_of(node) in (*self.source.theorems, *_ANSWERS):
                self._add_statement(node)
            elif name_of(node) == self._top:
                number = str(len(self.chapters))
                self.chapters.append(Chapter(node, self._text(last(node), []), number=number))
                self._statements, self._under = 0, ""
            else:
                self._heading = node
        self._add_prose(prose, before_a_heading=True)

    def _add_prose(self, nodes: list[Node], *, before_a_heading: bool) -> None:
        chapter, heading, self._heading = self.chapters[-1], self._heading, None
        if not (heading or chapter.entries or chapter.text.body):
            chapter.text.body = chapter.text.writer.text(nodes)
            return
        text = self._text(last(heading), nodes)
        self._under = text.title if heading else self._under
        if heading and before_a_heading and not text.body:
            text.body = text.title  # Nothing else would carry this heading.
        if text.body:
            text.title = (
                text.title or f"{self._under or chapter.text.title or self.title}, continued"
            )
            chapter.entries.append(Entry(heading or nodes[0], text, heading=self._under))
        else:
            chapter.text.writer.noted.setdefault("inner", []).extend(text.noted("label"))

    def _add_statement(self, node: Node) -> None:
        chapter = self.chapters[-1]
        self._statements += 1
        number = f"{chapter.number}.{self._statements}".lstrip(".")
        answers = {name_of(part): part for part in inside(node) if name_of(part) in _ANSWERS}
        text = self._text(last(node), [x for x in inside(node) if x not in answers.values()])
        word = self.source.theorems.get(name_of(node), name_of(node).capitalize())
        self._latest = Entry(node, text, word, number, self._under)
        for key, part in answers.items():
            self._latest.answers[key] = self._text([], last(part) + inside(part))
        chapter.entries.append(self._latest)
        self._by_label |= dict.fromkeys(text.noted("label"), self._latest)

    def _add_proof(self, node: Node) -> None:
        r"""It proves what `\proves` or its own title names, or else the statement before it."""
        writer = Writer(self.source, self.written)
        title = writer.line(last(node))
        named = [label for _, label, _ in writer.references]
        proof = Text(writer, title, writer.text(inside(node)))
        known = (self._by_label.get(label) for label in proof.noted("proves") + named)
        if entry := next(filter(None, known), self._latest):
            entry.proofs.append(proof)
        else:
            self.source.note(node, "this proof follows no statement, and is kept as a remark")
            proof.title = proof.title or "Proof"
            self.chapters[-1].entries.append(Entry(node, proof))


def _walk(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from _walk(getattr(node, "nodelist", None) or [])

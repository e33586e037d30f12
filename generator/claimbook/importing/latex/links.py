r"""Labels become ids, references become links, and `\uses` becomes dependencies."""

import re
from unicodedata import normalize

from claimbook.importing.latex.outline import Chapter, Entry, Outline, Text
from claimbook.importing.latex.signs import REFERENCE
from claimbook.importing.markdown import as_code
from claimbook.model.graph import components

_LONGEST_ID = 60
_WRAPPED = re.compile(r"\\text\{(\\eqref\{[^{}]*\})\}")
_BY_NUMBER = ("ref", "eqref", "pageref", "vref")


def slug(words: str) -> str:
    words = normalize("NFKD", REFERENCE.pattern.sub(" ", words))
    bare = re.sub(r"\\[a-zA-Z]+|[\u0300-\u036f]", "", words)  # Commands and accents go.
    return normalize("NFC", "-".join(re.findall(r"[^\W_]+", bare))[:_LONGEST_ID].strip("-"))


class Links:
    def __init__(self, outline: Outline) -> None:
        self._source = outline.source
        self._taken: dict[str, int] = {}
        self._owners: dict[str, Entry] = {}
        self.entries = [entry for chapter in outline.chapters for entry in chapter.entries]
        # Statements with labels choose first, so that their ids do not depend on the rest.
        everything = [*self.entries, *outline.chapters]
        for entry in sorted(
            everything, key=lambda each: not (each.word and each.text.noted("label"))
        ):
            self._name(entry)
        self.uses = {entry: self._used(entry) for entry in self.entries}
        self.loops = self._loops()

    def _name(self, entry: Entry) -> None:
        text = entry.text
        labels = text.noted("label") if entry.word or isinstance(entry, Chapter) else []
        names = (*labels[:1], text.title.lower(), f"{entry.word} {entry.number}".lower(), "text")
        entry.id = base = next(filter(None, map(slug, names)))
        while entry.id.casefold() in self._taken:
            self._taken[base.casefold()] += 1
            entry.id = f"{base}-{self._taken[base.casefold()]}"
        self._taken[entry.id.casefold()] = 1
        for each in (text, *entry.proofs, *entry.answers.values()):
            for label in each.noted("label") + each.noted("inner"):
                if self._owners.setdefault(label, entry) is not entry:
                    message = f"the label `{label}` is used twice; references go to one of them"
                    self._source.note(entry.node or self._owners[label].node, message)

    def _used(self, entry: Entry) -> list[Entry]:
        found: dict[Entry, None] = {}
        for label in (name for text in (entry.text, *entry.proofs) for name in text.noted("uses")):
            target = self._owners.get(label)
            if not target or isinstance(target, Chapter):
                self._source.note(entry.node, rf"\uses names `{label}`, which is no statement")
            elif target is not entry:
                found[target] = None
        return list(found)

    def _loops(self) -> set[tuple[Entry, Entry]]:
        """The uses to drop so that no loop is left: those that point forward within a loop."""
        rank = {entry: index for index, entry in enumerate(self.entries)}
        cut = set()
        for loop in map(set, components(self.entries, self.uses.__getitem__)):
            for entry in sorted(loop, key=rank.__getitem__):
                for target in self.uses[entry]:
                    if target in loop and rank[target] > rank[entry]:
                        cut.add((entry, target))
                        message = rf"\uses{{{target.id}}} closes a loop, so it is only mentioned"
                        self._source.note(entry.node, message)
        return cut

    def resolved(self, markdown: str, text: Text, owner: Entry, *, linked: bool = True) -> str:
        def link(sign: re.Match[str]) -> str:
            node, label, words = text.writer.references[int(sign[1])]
            target = self._owners.get(label)
            if label in self._source.equations and not words:
                command = "ref" if node and node.macroname == "ref" else "eqref"
                return rf"\{command}{{{label}}}"
            if not node:  # Inside a formula, which holds no link to a title.
                return (target and target.number) or slug(label)
            if not target:
                self._source.note(
                    node, f"there is no label `{label}`; the reference is kept as text"
                )
                return words or as_code(label)
            if target.number and label in target.text.noted("label"):
                if node.macroname in _BY_NUMBER:
                    words = words or target.number
                elif target is owner or not linked:
                    words = words or f"{target.word or 'Section'} {target.number}"
            if target is owner or not linked:
                return words or as_code(label)
            return f"[[{target.id}|{words}]]" if words else f"[[{target.id}]]"

        return _WRAPPED.sub(r"\1", REFERENCE.pattern.sub(link, markdown))

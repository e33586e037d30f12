"""Rules on what a text points to: equations, numbers, works and pictures."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from claimbook.checking.problem import Problem, problem_in
from claimbook.latex.labels import LABEL, labels_in
from claimbook.model.bibliography import BIBLIOGRAPHY
from claimbook.model.item import Item, Written
from claimbook.model.library import Library
from claimbook.model.numbering import Target
from claimbook.model.spelling import did_you_mean
from claimbook.model.text import REFERENCE, Cite, EquationLink, Formula, ItemLink, Text
from claimbook.reading.pictures import images_in

_MOST_NAMED = 5


def _references(written: Written) -> Iterator[tuple[Text, ItemLink | EquationLink]]:
    if REFERENCE.search(written.file.text):
        yield from ((text, link) for text in written.texts for link in text.references)


def unknown_equations(written: Written, library: Library) -> Iterator[Problem]:
    r"""A `\ref` to no label at all is an unknown link."""
    for text, link in _references(written):
        name = link.target
        is_to_equation = isinstance(link, EquationLink) or (
            not library.target(name) and library.numbering.with_label(name)
        )
        if is_to_equation and not (library.referent(link, text) or is_unread(name, library)):
            yield problem_in(text, link, *unresolved(name, library, {}))


def is_unread(label: str, library: Library) -> bool:
    """Whether the label is in a file that can't be read, which is reported already."""
    files = library.files.values() if library.unreadable else ()
    unread = (file for file in files if Path(file.path).stem in library.unreadable)
    return any(label in labels_in(file.text) for file in unread)


def unresolved(
    name: str, library: Library, own: Mapping[str, Target]
) -> tuple[str, str, str | None]:
    """A message, a subject and a hint."""
    if owners := sorted(target.owner for target in library.numbering.with_label(name)):
        listed = ", ".join(owners[:_MOST_NAMED]) + ", ..." * (len(owners) > _MOST_NAMED)
        message = f"the label `{name}` is in {listed}, so it is unclear which is meant"
        return message, name, "give the one that is meant a label of its own"
    labels = [*own, *(label for each in library.numbering.equations.values() for label in each)]
    hint = did_you_mean(name, labels) or rf"put `\label{{{name}}}` in a displayed formula"
    if library.target(name):
        hint = rf"for the number of an item or page, write `\ref{{{name}}}`"
    return f"no display has the label `{name}`", name, hint


def unnumbered_targets(written: Written, library: Library) -> Iterator[Problem]:
    for text, link in _references(written):
        target = library.target(link.target) if isinstance(link, ItemLink) else None
        if target and not library.referent(link, text):
            hint = "only published items on a published page have numbers"
            if not library.settings.numbered:
                hint = f"set `numbered: true` in _library.yml, or write `[[{link.target}]]`"
            message = f"{link.target} has no number, so its title is shown"
            yield problem_in(text, link, message, link.target, hint)


def duplicate_labels(written: Written, library: Library) -> Iterator[Problem]:
    seen = set()
    for text, formula in written.spans(Formula) if written.equations else ():
        for found in LABEL.finditer(formula.latex) if formula.display else ():
            if (label := found[1].strip()) in seen:
                message = f"the label `{label}` is used twice here, and names its first display"
                position = text.position(formula.latex_start + found.start())
                yield Problem(position, message, label, "rename one of them")
            seen.add(label)


def unknown_works(written: Written, library: Library) -> Iterator[Problem]:
    """In a library with no bibliography, `[@name]` may be meant as it is typed."""
    if not written.cited_works:
        return
    works, has_file = library.bibliography.works, bool(library.bibliography.file)
    unknown = set(written.cited_works).difference(works, library.bibliography.unreadable)

    def described(key: str) -> tuple[str, str, str | None]:
        if not has_file:
            hint = f"put {BIBLIOGRAPHY} at the root of the library"
            return f"`{key}` is cited, and there is no {BIBLIOGRAPHY}", key, hint
        return f"{BIBLIOGRAPHY} has no entry `{key}`", key, did_you_mean(key, works)

    for source in written.sources if isinstance(written, Item) else ():
        if source.cite and source.cite.value in unknown:
            yield Problem(source.cite.position(), *described(source.cite.value))
    for text, cite in written.spans(Cite):
        for cited in cite.works if has_file or text.value[cite.start] != "[" else ():
            if cited.key in unknown:
                yield problem_in(text, cite, *described(cited.key))


def missing_bibliography(written: Written, library: Library) -> Iterator[Problem]:
    if written.cited_works and not library.bibliography.file:
        for text, cite in written.spans(Cite):
            if (typed := text.value[cite.start : cite.end]).startswith("["):
                message = f"there is no {BIBLIOGRAPHY}, so this is shown as typed"
                hint = "if it is no citation, put a backslash before the @"
                yield problem_in(text, cite, message, typed, hint)


def invalid_pictures(written: Written, library: Library) -> Iterator[Problem]:
    for text, image in images_in(written.texts) if written.images else ():
        if problem := library.pictures[written.file.path, image.url].problem:
            hint = "a picture is a file in the library, named from the folder of this file"
            message = f"the picture `{image.url}` {problem}"
            yield problem_in(text, image, message, image.url, hint)

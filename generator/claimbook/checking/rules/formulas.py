"""Rules on LaTeX and marks as written, whatever they claim."""

from collections.abc import Callable, Iterator

from claimbook.checking.problem import Problem, problem_in
from claimbook.model.item import Item, Written
from claimbook.model.library import Library
from claimbook.model.source import Scalar
from claimbook.model.text import Flaw, Formula, Text
from claimbook.reading import prose
from claimbook.typesetting import typesetter

RAW_TEX_HINT = "put mathematics between dollar signs, code in backticks, and the rest in Markdown"


def invalid_latex(written: Written, library: Library) -> Iterator[Problem]:
    why_not = typesetter(library.settings.macros).problem
    for text, formula in written.spans(Formula):
        if reason := why_not(formula.latex, formula.display):
            yield problem_in(text, formula, *_does_not_render(formula.latex, reason))
    for declared in _declared_latex(written) if isinstance(written, Item) else ():
        if reason := why_not(declared.value, False):
            yield Problem(declared.position(), *_does_not_render(declared.value, reason))


def _declared_latex(item: Item) -> Iterator[Scalar]:
    yield from item.states
    for entry in item.inputs + item.defines:
        yield from (entry.name, entry.value)


def _does_not_render(latex: str, reason: str) -> tuple[str, str, str | None]:
    """A message, a subject and a hint."""
    hint = (
        "declare it under `macros` in _library.yml" if "unknown command" in reason.lower() else None
    )
    return f"this LaTeX does not render: {reason}", latex, hint


def invalid_macros(library: Library) -> Iterator[Problem]:
    for macro, reason in typesetter(library.settings.macros).macro_problems:
        yield Problem(macro.name.position(), reason, macro.name.value)


def flaws(rule: str, hint: str | None = None) -> Callable[[Written, Library], Iterator[Problem]]:
    """What splitting the text already found."""

    def find(written: Written, library: Library) -> Iterator[Problem]:
        for text, flaw in written.spans(Flaw):
            if flaw.rule == rule:
                yield _of_flaw(text, flaw, hint)

    return find


def lossy_markdown(written: Written, library: Library) -> Iterator[Problem]:
    hint = "put mathematics between dollar signs, or a backslash before a sign that is only text"
    return _of_trees(written, "markdown-lossy", hint)


def unmatched_footnotes(written: Written, library: Library) -> Iterator[Problem]:
    if "[^" in written.file.text:
        hint = "a mark `[^1]` and its line `[^1]: words` belong under the same key"
        yield from _of_trees(written, "footnote-unmatched", hint)


def _of_trees(written: Written, rule: str, hint: str) -> Iterator[Problem]:
    for text in written.texts:
        for flaw in prose.flaws(text):
            if flaw.rule == rule:
                yield _of_flaw(text, flaw, hint)


def _of_flaw(text: Text, flaw: Flaw, hint: str | None) -> Problem:
    typed = text.value[flaw.start : flaw.end]
    return problem_in(text, flaw, flaw.message, typed, hint)

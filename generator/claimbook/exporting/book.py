"""A whole LaTeX document: its preamble, its chapters and its list of references."""

from collections.abc import Iterator, Sequence
from importlib.resources import files

from claimbook.exporting import figures
from claimbook.exporting.contents import Chapter, Contents
from claimbook.exporting.escaping import escaped, label, option
from claimbook.exporting.items import ItemWriter, environment_of, web_address
from claimbook.exporting.output import Export, Notes
from claimbook.exporting.prose import Prose
from claimbook.latex.macros import definitions_used
from claimbook.model.bibliography import Phrasing
from claimbook.model.item import RESULT_KINDS, Item, Page
from claimbook.model.source import Position
from claimbook.rendering import text as html
from claimbook.rendering.edition import Edition, as_title
from claimbook.rendering.routes import Urls
from claimbook.rendering.views import ItemView
from claimbook.rendering.wording import KINDS
from claimbook.texlive import preamble, tikz
from claimbook.texlive.characters import spelled

_OPENING = r"""% Made by `claimbook export`. Compile it with pdflatex, until the references settle.
\documentclass[11pt,a4paper]{article}
\usepackage[margin=27mm]{geometry}"""
_PACKAGES = r"\usepackage{amsthm,array,booktabs,graphicx,microtype}"
_LINKS = r"\usepackage[hyperfootnotes=false]{hyperref}"


def export(
    edition: Edition, chosen: Sequence[Item | Page], *, solutions: bool, pictures: str
) -> Export:
    """Exports the chosen items and pages, or else all. `pictures` is the folder for pictures."""
    prose = Prose(edition, Contents(edition, chosen, solutions=solutions), Notes(pictures))
    body = "\n\n".join(_Body(prose).parts())
    head = "\n".join(_preamble(prose, body))
    made = prose.notes.finished(f"{head}\n\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n")
    for character in preamble.unusual(made.tex):
        if spelled(character) is None:
            line = made.tex.count("\n", 0, made.tex.index(character)) + 1
            message = f"TeX's fonts do not have `{character}`, so its code is printed instead"
            prose.notes.warn(made.position(line) or Position(str(edition.library.root)), message)
    return made


def _preamble(prose: Prose, body: str) -> Iterator[str]:
    definitions = preamble.supplement(body, definitions_used(body, prose.formulas.macros))
    yield from (_OPENING, preamble.MATHEMATICS, _PACKAGES)
    if prose.notes.diagrams or r"\begin{tikzpicture}" in body or r"\tikz" in definitions:
        yield tikz.PACKAGES
    yield from dict.fromkeys(
        line for diagram in prose.notes.diagrams for line in tikz.tikz_of(diagram).loading
    )
    yield _LINKS + "\n"
    has_sections = bool(prose.contents.pages)
    yield r"\newtheorem{theorem}{Theorem}" + ("[section]" if has_sections else "")
    kinds = {item.kind for item in prose.contents.places} - {"theorem"}
    for style, names in (("plain", kinds & RESULT_KINDS), ("definition", kinds - RESULT_KINDS)):
        yield rf"\theoremstyle{{{style}}}"
        for kind in sorted(names):
            yield rf"\newtheorem{{{environment_of(kind)}}}[theorem]{{{KINDS[kind].name}}}"
    yield "\\numberwithin{equation}{section}\n" if has_sections else ""
    yield files("claimbook.exporting").joinpath("layout.tex").read_text(encoding="utf-8")
    if r"\begin{tikzpicture}[figure]" in body:
        yield figures.STYLES + "\n"
    yield definitions


class _Body:
    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self._edition, self._contents = prose.edition, prose.contents
        self._html = html.Prose(prose.edition, Urls(True))
        self._folder = ""
        self._unnumbered = 0

    def parts(self) -> Iterator[str]:
        library, contents = self._edition.library, self._contents
        if contents.is_whole or len(contents.pages) > 1:
            if title := library.settings.title:
                text = as_title(title)
                yield f"\\title{{{self._prose.title(text)}}}\\author{{}}\\date{{}}\n\\maketitle"
            if contents.is_whole and (top := library.categories.get("")) and top.summary:
                yield self._prose.block(top.summary)
            if len(contents.pages) > 1:
                yield r"\tableofcontents"
        for chapter in contents.chapters:
            yield from self._opening(chapter)
            for item in chapter.items:
                if contents.places[item] is chapter.page:
                    yield from self._item(item)
                else:
                    yield rf"\runin{{See also}} {self._prose.mention(item)}."
        yield from self._references()

    def _opening(self, chapter: Chapter) -> Iterator[str]:
        prose, page = self._prose, chapter.page
        if not page:
            if self._contents.pages:
                prose.counters.begin_section(0)
                yield "\\appendix\n\\section{Further items}"
            return
        if self._contents.is_whole:
            yield from self._part(page.folder.partition("/")[0])
        next_number = prose.counters.section + 1
        number = int(self._edition.number(page) or next_number)
        prose.counters.begin_section(number)
        setting = f"\\setcounter{{section}}{{{number - 1}}}\n" if number != next_number else ""
        title = _in_contents(prose.title(page.title), self._edition.plain(page.title))
        mark = prose.notes.mark(page.position())
        yield f"{mark}{setting}\\section{{{title}}}\\label{{{label(page.id)}}}"
        if page.summary:
            yield prose.block(page.summary)

    def _part(self, folder: str) -> Iterator[str]:
        if folder and folder != self._folder:
            title = escaped(self._edition.folder_title(folder))
            yield f"\\clearpage\n\\part{{{title}}}"
            category = self._edition.library.categories.get(folder)
            if category and category.summary:
                yield self._prose.block(category.summary)
        self._folder = folder

    def _item(self, item: Item) -> Iterator[str]:
        number = self._edition.number(item)
        if self._edition.library.settings.numbered and not number:
            self._unnumbered += 1
            number = f"A.{self._unnumbered}"
        parts = ItemWriter(self._prose, ItemView(self._html, item, alone=True)).parts()
        if number and not self._prose.counters.advance_to("theorem", number):
            yield f"{{\\numberas{{{number}}}\n{next(parts)}}}"
        yield from parts

    def _references(self) -> Iterator[str]:
        prose = self._prose
        entries = [
            f"\\bibitem{option(escaped(work.label))}{{{label(key)}}}\n"
            f"{''.join(map(self._phrasing, work.reference))}.\n"
            + (f"{web_address(work.url)}\n" if work.url else "")
            for key, work in prose.library.bibliography.works.items()
            if key in prose.notes.works
        ]
        if entries:
            yield (
                "\\begin{thebibliography}{99}\n\\addcontentsline{toc}{section}{References}\n"
                f"{''.join(entries)}\\end{{thebibliography}}"
            )

    def _phrasing(self, part: Phrasing) -> str:
        formulas = self._prose.formulas
        if part.style == "formula" and not formulas.typesetter.problem(part.text, False):
            return formulas.inline(part.text)
        return rf"\emph{{{escaped(part.text)}}}" if part.style == "emphasis" else escaped(part.text)


def _in_contents(title: str, plain: str) -> str:
    """A PDF's outline takes no formulas."""
    return rf"\texorpdfstring{{{title}}}{{{escaped(plain)}}}" if "$" in title else title

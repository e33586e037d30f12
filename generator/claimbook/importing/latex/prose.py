"""LaTeX's prose as Markdown. What is not understood stays as it was typed, with a notice."""

import re
from collections.abc import Callable
from pathlib import Path
from textwrap import indent

from pylatexenc import latex2text, latexwalker

from claimbook.importing.latex.signs import FORMULA, HIDDEN, REFERENCE
from claimbook.importing.latex.source import (
    Node,
    Source,
    arguments,
    first,
    inside,
    last,
    name_of,
    typed,
)
from claimbook.importing.markdown import as_code, fenced, literal
from claimbook.latex.labels import LABEL, NOTE, labels_in
from claimbook.model.text import Formula, Mark
from claimbook.reading.citations import command_cite
from claimbook.reading.text import trimmed

_COLOUR = re.compile(r"\\(?:text)?color\{[\w!]*\}")
_ONE_LETTER = re.compile(r"\\(?:[a-zA-Z]++|.)\s*\{?(?:\w|\\[ij])?\}?")
"""A symbol, or an accent on a letter."""
_SYMBOLS = latex2text.get_default_latex_context_db()
_AS_TEXT = latex2text.LatexNodes2Text()
_MARKUP = re.compile(r"[\\`*_<>\[\]|$#]|&(?=#?\w+;)")
_STARTS_A_LIST = re.compile(r"(?:(?<=\n)|\A)(\d*)((?<=\d)[.)]|(?<!\d)[-+=])(?=\s)")
_SPECIALS = {"~": "\u00a0", "--": "–", "---": "—", "``": "“", "''": "”", "&": "&"}
_NOTED = "uses lean proves discussion label leanok mathlibok notready"
_LAYOUT = """maketitle tableofcontents listoffigures printindex index noindent indent newpage
    clearpage cleardoublepage pagebreak nopagebreak smallskip medskip bigskip vspace hspace hfill
    vfill centering raggedright qed qedhere appendix frontmatter mainmatter backmatter relax protect
    xspace tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge color hline
    cline toprule midrule bottomrule setlength setcounter addtocounter addcontentsline pagestyle
    thispagestyle bibliographystyle footnotemark else sc sf rm tt normalfont title author date
    addvspace / @ bibliography addbibresource printbibliography graphicspath"""
_ONLY_WORDS = """text textrm textsf textsc textup textnormal mbox underline textcolor multicolumn
    multirow caption"""
_CONTAINERS = "abstract center flushleft flushright figure figure* table table* minipage"
_SWITCHES = {r"\em": "*", r"\it": "*", r"\itshape": "*", r"\bf": "**", r"\bfseries": "**"}


class Writer:
    """Writes the texts of one item or page, and collects what they say about it."""

    def __init__(self, source: Source, written: set[int]) -> None:
        self.source = source
        self.noted: dict[str, list[str]] = {}
        r"""The arguments of `\label`, `\uses` and their like, by command."""
        self.references: list[tuple[Node, str, str]] = []
        """Each with its label and its words. A sign stands for it until all labels are known."""
        self._written = written
        self._footnotes: list[str] | None = None
        """None in a title, which can have none."""

    def text(self, nodes: list[Node], *, is_title: bool = False) -> str:
        self._footnotes = None if is_title else []
        text = self.write(nodes)
        for number, words in enumerate(self._footnotes or (), 1):
            text += f"\n\n[^{number}]: {indent(words, '    ').lstrip()}"
        text = re.sub(r"\n(?>(?:[ \t]*\n)+)(?: (?! ))?", "\n\n", text)
        notes: list[str] = []
        text = literal(re.sub(r"(?<=\S) \n", "\n", text).strip(), notes, self.source.typesetter)
        for message in notes:
            self.source.note(nodes[0], message)
        return HIDDEN.pattern.sub(lambda marks: bytes.fromhex(marks[1]).decode(), text)

    def line(self, nodes: list[Node]) -> str:
        return " ".join(self.text(nodes, is_title=True).split())

    def write(self, nodes: list[Node]) -> str:
        parts: list[str] = []
        for index, node in enumerate(nodes):
            if stars := _SWITCHES.get(name_of(node)):
                parts.append(_between(stars, self.write(nodes[index + 1 :])))
                break
            part = self._node(node)
            parts.append(part.lstrip(" ") if parts and parts[-1].endswith((" ", "\n")) else part)
            if not parts[-1]:
                parts.pop()
        return "".join(parts)

    def _node(self, node: Node) -> str:
        name = name_of(node)
        if isinstance(node, latexwalker.LatexCharsNode):
            words = re.sub(r"[ \t]*\n[ \t]*", "\n", re.sub("[ \t]+", " ", node.chars))
            words = _STARTS_A_LIST.sub(r"\1\\\2", _escaped(words.replace("`", "‘")))
            return self.with_formulas(words, self._formula)
        if isinstance(node, latexwalker.LatexGroupNode):
            return self.write(inside(node))
        if isinstance(node, latexwalker.LatexSpecialsNode):
            return _SPECIALS.get(node.specials_chars) or str(_AS_TEXT.nodelist_to_text([node]))
        if name in _WRITERS:
            return _WRITERS[name](self, node)
        if name in self.source.theorems or name in ("proof", "solution", "hint"):
            return self._inner_theorem(node)
        return self._command(node) if name.startswith("\\") else self._unknown_environment(node)

    def with_formulas(self, text: str, write: Callable[[Formula], str]) -> str:
        def filled(sign: re.Match[str]) -> str:
            self._written.add(int(sign[1]))
            formula = self.source.formulas[int(sign[1])]
            self.noted.setdefault("inner", []).extend(labels_in(formula.latex))
            return write(formula)

        return FORMULA.pattern.sub(filled, text)

    def _formula(self, formula: Formula) -> str:
        lines = NOTE.sub(self._reference_in_formula, formula.latex).splitlines()
        latex = trimmed("\n".join(line.strip() for line in lines if line.strip()))
        marks = _hidden(_as_typed(formula.marks)) if formula.marks else ""
        if r"\begin{tikzcd}" in latex:
            return f"\n\n{fenced(LABEL.sub('', latex), 'tikzcd')}\n\n"
        if self.source.typesetter.problem(latex, formula.display):
            latex = _COLOUR.sub("", latex)  # The document's own colours are not known.
        if formula.display and not self.source.typesetter.problem(latex, True):
            latex = LABEL.sub(self._label, latex)
        if formula.display:
            return f"$${latex}$${marks}"
        latex = latex.replace("\n", " ")
        return (rf"\({latex}\)" if "$" in latex else f"${latex}$") + marks if latex else ""

    def _label(self, found: re.Match[str]) -> str:
        """Of two displays with one label, the first keeps it."""
        if found[1].strip() in self.source.equations:
            return ""
        self.source.equations.add(found[1].strip())
        return found[0]

    def _reference_in_formula(self, note: re.Match[str]) -> str:
        label = self.source.label_of_note.get(note[0])
        return rf"\text{{{self._referring(None, label, '')}}}" if label else note[0]

    def footnote(self, node: Node) -> str:
        words = self.write(last(node)).strip()
        if self._footnotes is None or node.macroname != "footnote" or not words:
            return f" ({words})"
        self._footnotes.append(words)
        return f"[^{len(self._footnotes)}]"

    def picture(self, node: Node) -> str:
        name = typed(last(node))
        if address := self.source.attachments.picture(name):
            return f"![{' '.join(re.findall(r'[A-Za-z]+', Path(name).stem))}]({address})"
        self.source.note(node, f"`{name}` is no picture that a page can show, and is not copied")
        return as_code(self.verbatim(node))

    def verbatim(self, node: Node) -> str:
        return self.with_formulas(node.latex_verbatim(), lambda each: f"${each.latex}$")

    def _command(self, node: Node) -> str:
        if node.macroname.isspace():
            return " "
        is_known = _SYMBOLS.get_macro_spec(node.macroname) and _ONE_LETTER.fullmatch(typed([node]))
        symbol = _AS_TEXT.nodelist_to_text([node]) if is_known else ""
        if 0 < len(symbol) <= len("LaTeX2e") and len(arguments(node)) < 2:
            return _escaped(symbol)
        self.source.note(node, f"\\{node.macroname} is not understood, and is kept as typed")
        return as_code(self.verbatim(node)) + " " * bool(node.macro_post_space)

    def _unknown_environment(self, node: Node) -> str:
        name = name_of(node)
        if not name:
            return as_code(self.verbatim(node))
        self.source.note(node, f"the environment `{name}` is not understood; its text is kept")
        options = [part for each in arguments(node) for part in inside(each)]
        return f"\n\n{self.write(options)} {self.write(inside(node))}\n\n"

    def _inner_theorem(self, node: Node) -> str:
        word = self.source.theorems.get(name_of(node), name_of(node).capitalize())
        title = f" ({self.write(last(node))})" if last(node) else ""
        outer = self.noted
        self.noted = {}
        text = self.write(inside(node)).strip()
        for key, into in (("label", "inner"), ("inner", "inner"), ("uses", "uses")):
            outer.setdefault(into, []).extend(self.noted.get(key, ()))
        self.noted = outer
        return f"\n\n**{word}{title}.** {text}\n\n"

    def note(self, node: Node) -> str:
        argument = typed(last(node))
        names = [argument] if node.macroname == "label" else argument.split(",")
        self.noted.setdefault(node.macroname, []).extend(filter(None, map(str.strip, names)))
        return ""

    def layout(self, node: Node) -> str:
        """It prints nothing, so its formulas, such as those for the index, count as placed."""
        self._written.update(map(int, FORMULA.pattern.findall(typed([node]))))
        return ""

    def reference(self, node: Node) -> str:
        if node.macroname == "hyperref":
            return self._referring(node, typed(first(node)), self.write(last(node)))
        labels = [label.strip() for label in typed(last(node)).split(",")]
        return ", ".join(self._referring(node, label, "") for label in labels)

    def _referring(self, node: Node, label: str, words: str) -> str:
        self.references.append((node, label, words))
        return REFERENCE.of(len(self.references) - 1)

    def typewriter(self, node: Node) -> str:
        words = self.verbatim(node)[len(r"\texttt{") : -len("}")]
        return as_code(re.sub(r"\\(\W)", r"\1", words))

    def citation(self, node: Node) -> str:
        places = [self.write(inside(each)) for each in arguments(node)[1:-1] if inside(each)]
        keys = [key.strip() for key in typed(last(node)).split(",")]
        if self.source.attachments.keys.issuperset(keys):
            options = "".join(f"[{place}]" for place in places)
            cite = rf"\cite{options}{{{','.join(keys)}}}"
            if not REFERENCE.pattern.search(cite) and command_cite(cite, 0):
                return _hidden(cite)
        return "[" + ", ".join([_escaped(typed(last(node))), *places]) + "]"

    def link(self, node: Node) -> str:
        address = typed(first(node)).replace("\\", "").replace(" ", "%20")
        return (
            f"<{address}>"
            if node.macroname == "url"
            else f"[{self.write(last(node))}](<{address}>)"
        )

    def listing(self, node: Node) -> str:
        entries = _split(inside(node), r"\item", r"\bibitem")
        lines = [self.write(entries[0][1]).strip()]
        for number, (item, nodes) in enumerate(entries[1:], 1):
            label = self.write(last(item)).strip()
            bullet = f"{number}. " if name_of(node) == "enumerate" and not label else "- "
            words = f"{_between('**', label)} {self.write(nodes).strip()}".strip()
            lines.append(bullet + indent(words, " " * len(bullet)).lstrip())
        return "\n\n" + "\n\n".join(lines) + "\n\n"

    def table(self, node: Node) -> str:
        rows = [
            [" ".join(self.write(cell).split()) for _, cell in _split(row, "&")]
            for _, row in _split(inside(node), "\\\\")
        ]
        rows = [row for row in rows if any(row)]
        width = max(map(len, rows), default=0)
        lines = ["| " + " | ".join(row + [""] * (width - len(row))) + " |" for row in rows]
        return (
            "\n\n"
            + "\n".join([*lines[:1], "|---" * width + "|" * bool(width), *lines[1:]])
            + "\n\n"
        )


def _hidden(markup: str) -> str:
    """It is put in last, or it would be escaped like text that only looks like markup."""
    return HIDDEN.of(markup.encode().hex())


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _as_typed(marks: tuple[Mark, ...]) -> str:
    typed = (f"{mark.kind} {mark.argument}".strip() for mark in marks)
    return "{" + "; ".join("\\" * each.startswith("approx") + each for each in typed) + "}"


def _split(nodes: list[Node], *separators: str) -> list[tuple[Node, list[Node]]]:
    """The runs of nodes, each with the separator before it."""
    runs: list[tuple[Node, list[Node]]] = [(None, [])]
    for node in nodes:
        if (name_of(node) or getattr(node, "specials_chars", "")) in separators:
            runs.append((node, []))
        else:
            runs[-1][1].append(node)
    return runs


def _between(stars: str, text: str) -> str:
    """Markdown's emphasis can't start or end with a space, or hold two paragraphs."""
    words = text.strip()
    return (
        text.replace(words, f"{stars}{words}{stars}", 1) if words and "\n\n" not in words else text
    )


def _commands(names: str) -> str:
    return " ".join(f"\\{name}" for name in names.split())


_BY_WRITER: dict[Callable[[Writer, Node], str], str] = {
    Writer.note: _commands(_NOTED),
    Writer.reference: _commands("ref eqref cref Cref autoref nameref vref pageref hyperref"),
    Writer.citation: _commands("cite citep citet parencite textcite autocite"),
    Writer.link: _commands("url href"),
    Writer.listing: "itemize enumerate description thebibliography",
    Writer.table: "tabular longtable",
    Writer.layout: _commands(_LAYOUT),
    lambda w, node: w.write(last(node)): _commands(_ONLY_WORDS),
    lambda w, node: w.write(first(node)): r"\texorpdfstring",
    lambda w, node: _between("*", w.write(last(node))): r"\emph \textit \textsl",
    lambda w, node: _between("**", w.write(last(node))): r"\textbf",
    Writer.typewriter: r"\texttt",
    Writer.footnote: r"\footnote \footnotetext",
    Writer.picture: r"\includegraphics",
    lambda w, node: f"\n\n{_between('**', w.write(last(node)))} ": _commands(
        "paragraph subparagraph part chapter section subsection subsubsection"
    ),
    lambda w, node: "\n\n": r"\\ \par \newline \linebreak",
    lambda w, node: f"\n\n{w.write(inside(node))}\n\n": _CONTAINERS,
    lambda w, node: (
        f"\n\n{indent(w.write(inside(node)).strip(), '> ', bool)}\n\n"
    ): "quote quotation",
    lambda w, node: as_code(node.latex_verbatim().removeprefix(r"\verb")[1:-1]): r"\verb",
    lambda w, node: f"\n\n{fenced(w.verbatim(node), 'tikz')}\n\n": "tikzpicture",
    lambda w, node: f"\n\n{fenced(w.verbatim(node), 'tikzcd')}\n\n": "tikzcd",
    lambda w, node: f"\n\n{fenced(_without_ends(w.verbatim(node)), 'text')}\n\n": (
        "verbatim lstlisting minted"
    ),
    lambda w, node: "\n": "comment",
}
_WRITERS = {name: writer for writer, names in _BY_WRITER.items() for name in names.split()}


def _without_ends(environment: str) -> str:
    return environment.partition("}")[2].rpartition(r"\end")[0].strip("\n")

"""An item as a theorem, with its proofs, and a note on its origin and its checks."""

from collections.abc import Iterator

from claimbook.exporting.escaping import address, code, escaped, label, option
from claimbook.exporting.figures import figure
from claimbook.exporting.prose import Prose
from claimbook.model.item import Citation, Formal, Item, Proof, Section, Source
from claimbook.model.text import Formula, Text
from claimbook.rendering import wording
from claimbook.rendering.declarations import upright
from claimbook.rendering.views import ItemView


def environment_of(kind: str) -> str:
    return kind.replace("-", "")


class ItemWriter:
    def __init__(self, prose: Prose, view: ItemView) -> None:
        self._prose, self._view, self._item = prose, view, view.document

    def parts(self) -> Iterator[str]:
        item, prose, words = self._item, self._prose, self._view.words
        name = environment_of(item.kind)
        warning = rf"\textbf{{{self._view.untrue}.}} " if self._view.untrue else ""
        yield (
            f"{prose.notes.mark(item.position())}\\begin{{{name}}}{option(prose.title(item.title))}"
            f"\\label{{{label(item.id)}}}\n{warning}{prose.block(item.statement)}\n\\end{{{name}}}"
        )
        if (data := self._unstated_inputs()) and self._shows("given"):
            yield _headed("Data", ",\n".join(map(self._declared, data)) + ".")
        for drawn in self._view.result.figures:
            yield prose.notes.mark(item.position("figures")) + figure(drawn, prose.formulas)
        if item.hint:
            yield _headed("Hint", prose.block(item.hint))
        if item.formal:
            yield from self._formal(item.formal)
        yield from map(self._section, item.before_proof)
        if self._shows("steps") and (rows := self._argument(item)):
            yield _proof(words.proof, rows) if item.steps else _headed("Given and facts", rows)
        if item.solution and self._shows("solution"):
            yield _proof("Solution", prose.block(item.solution))
        first = 2 if item.has_main_proof or item.is_solved else 1
        for number, proof in enumerate(item.proofs if self._shows("proofs") else (), first):
            title = f" ({prose.title(proof.title)})" if proof.title else ""
            texts = self._argument(proof), prose.block(proof.text) if proof.text else ""
            yield _proof(f"{words.proof} {number}{title}", "\n".join(filter(None, texts)))
        if item.remarks:
            yield _headed("Remarks", prose.block(item.remarks))
        yield from map(self._section, item.sections)
        yield "\\provenance{" + "\n".join(self._provenance(first)) + "}"

    def _shows(self, key: str) -> bool:
        return self._prose.contents.shows(self._item, key)

    def _unstated_inputs(self) -> list[str]:
        """The data that the site shows in a fold, and that no formula of the text spells out."""
        item = self._item
        stated = {"".join(span.latex.split()).rstrip(".,") for _, span in item.spans(Formula)}
        in_place = [range(text.start, text.end) for text in item.texts]
        return [
            latex
            for entry in item.inputs
            if not any(entry.name.start in text for text in in_place)
            if "".join((latex := f"{entry.name.value} = {entry.value.value}").split()) not in stated
        ]

    def _declared(self, latex: str) -> str:
        formulas = self._prose.formulas
        if formulas.typesetter.problem(latex, False):
            return escaped(latex)
        return formulas.inline(upright(latex))

    def _section(self, section: Section) -> str:
        heading, tex = self._prose.title(section.heading), self._prose.block(section.text)
        return _proof(heading, tex) if section.is_proof else _headed(heading, tex)

    def _argument(self, proof: Item | Proof) -> str:
        block = self._prose.block
        rows = [("Given", block(proof.given))] if proof.given else []
        rows += [(fact.label.value, block(fact.text)) for fact in proof.facts]
        rows += [("Method", block(proof.technique))] if proof.technique else []
        for step in proof.steps:
            tex = block(step.text)
            by = f"\n\\by{{{', '.join(map(self._citation, step.by))}}}" if step.by else ""
            is_end = step is proof.steps[-1] and not (isinstance(proof, Proof) and proof.text)
            rows.append((step.number.value, tex + by + (r"\qedhere" if is_end else "")))
        lines = "".join(f"\\item{option(escaped(name))} {tex}\n" for name, tex in rows)
        return f"\\begin{{steps}}\n{lines}\\end{{steps}}" if rows else ""

    def _citation(self, citation: Citation) -> str:
        if isinstance(citation.at, Text):
            return self._prose.inline(citation.at)
        name = escaped(citation.name)
        return f"step~{name}" if citation.kind == "step" else name

    def _formal(self, formal: Formal) -> Iterator[str]:
        proof = "Lean disproof" if formal.status == "disproved" else "Lean proof"
        parts = {"Preamble": formal.preamble, "Formal statement": formal.code, proof: formal.proof}
        for heading, source in parts.items():
            if source:
                yield f"\\subhead{{{heading}}}\n{code(source)}"
        if formal.readback:
            by = escaped(formal.readback.by or "an author who is not recorded")
            yield _headed(f"Read-back, by {by}", self._prose.block(formal.readback.text))

    def _provenance(self, first_proof: int) -> Iterator[str]:
        item, view, origins = self._item, self._view, wording.ORIGINS
        yield f"{view.words.statement}: {origins[item.provenance.statement]}."
        if (item.provenance.proof or item.has_main_proof) and self._shows("steps"):
            yield f"{view.words.proof}: {origins[item.provenance.proof]}."
        for number, proof in enumerate(item.proofs if self._shows("proofs") else (), first_proof):
            yield f"{view.words.proof} {number}: {origins[proof.provenance]}."
        if item.authors:
            yield f"By {escaped(', '.join(item.authors))}."
        if item.formal and item.formal.status in ("proved", "disproved"):
            basis = "checked" if view.result.formal_checked else "reported"
            yield f"{item.formal.status.capitalize()} in Lean, as {basis}."
        if item.status == "draft":
            yield "A draft."
        if item.is_open and not item.is_false:
            yield "Open, not proved."
        elif not item.proved_here:
            yield "Quoted, not proved here."
        if view.caveat:
            yield f"Rests on {view.caveat}."
        if (tally := view.tally).total:
            counts = [f"{tally.recomputed} recomputed"]
            counts += [f"{count} {sign.tally}" for sign, count in tally.others]
            yield f"{wording.count(tally.total, 'claim')}: {', '.join(counts)}."
        for judged in view.leading_reviews:
            review = judged.review
            outcome = "passed" if review.verdict == "pass" else "failed"
            condition = ", given what it rests on" if review.is_conditional else ""
            yield (
                f"{wording.REVIEW_KINDS[review.kind]} by {escaped(review.by or review.actor)}: "
                f"{outcome}{condition} "
                f"({wording.REVIEW_STATES[judged.state]})."
            )
        if item.sources:
            noun = "Sources" if len(item.sources) > 1 else "Source"
            yield f"{noun}: {'; '.join(map(self._source, item.sources))}."

    def _source(self, source: Source) -> str:
        prose = self._prose
        parts = [prose.inline(source.title)] if source.title else []
        locator = prose.inline(source.locator) if source.locator else ""
        if source.cite and source.cite.value in prose.library.bibliography.works:
            parts.append(prose.cite(source.cite.value, locator))
        elif locator:
            parts.append(locator)
        if source.url:
            parts.append(web_address(source.url))
        if source.license:
            parts.append(escaped(f"licence {source.license}"))
        return ", ".join(parts)


def web_address(url: str) -> str:
    is_live = url.startswith(("http://", "https://"))
    return rf"\href{{{address(url)}}}{{{escaped(url)}}}" if is_live else escaped(url)


def _headed(heading: str, tex: str) -> str:
    return f"\\runin{{{heading}}}\n{tex}"


def _proof(heading: str, tex: str) -> str:
    title = "" if heading == "Proof" else option(heading)
    return f"\\begin{{proof}}{title}\n{tex}\n\\end{{proof}}"

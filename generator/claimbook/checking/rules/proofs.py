"""Rules on the facts and steps within one proof."""

from collections.abc import Callable, Collection, Iterator

from claimbook.checking.problem import Problem, problem_in
from claimbook.model.item import RESULT_KINDS, Citation, Item, Proof, Step
from claimbook.model.library import Library
from claimbook.model.text import FactLink, StepLink

_CITING = (FactLink, StepLink)
_Find = Callable[[Item | Proof, Item], Iterator[Problem]]


def _in_each_proof(find: _Find) -> Callable[[Item, Library], Iterator[Problem]]:
    def in_item(item: Item, library: Library) -> Iterator[Problem]:
        yield from find(item, item)
        for proof in item.proofs:
            yield from find(proof, item)

    return in_item


def _citations(proof: Item | Proof, kind: str) -> Iterator[tuple[Step, Citation]]:
    return ((step, cited) for step in proof.steps for cited in step.by if cited.kind == kind)


def _ranks(proof: Item | Proof) -> dict[str, int]:
    return {step.number.value: rank for rank, step in enumerate(proof.steps)}


def _there_are(kind: str, names: Collection[str]) -> str:
    if not names:
        return f"this proof has no {kind}"
    return f"the {kind} are {', '.join(names)}" if len(names) <= 30 else f"see its `{kind}`"


@_in_each_proof
def unknown_facts(proof: Item | Proof, item: Item) -> Iterator[Problem]:
    labels = dict.fromkeys(fact.label.value for fact in proof.facts)

    def undeclared(label: str) -> tuple[str, str, str]:
        message = f"{label} is cited, but not declared under `facts`"
        return message, label, _there_are("facts", labels)

    for text, link in item.spans_in(proof, FactLink):
        if link.label not in labels:
            yield problem_in(text, link, *undeclared(link.label))
    for _, cited in _citations(proof, "fact"):
        if cited.name not in labels:
            yield Problem(cited.at.position(), *undeclared(cited.name))


@_in_each_proof
def unused_facts(proof: Item | Proof, item: Item) -> Iterator[Problem]:
    used = {link.label for _, link in item.spans_in(proof, FactLink)}
    used.update(cited.name for _, cited in _citations(proof, "fact"))
    for fact in proof.facts:
        if (label := fact.label.value) not in used:
            hint = "cite it in a step's `by`, or remove it"
            yield Problem(fact.label.position(), f"{label} is never used", label, hint)


@_in_each_proof
def unknown_steps(proof: Item | Proof, item: Item) -> Iterator[Problem]:
    ranks = _ranks(proof)
    for step, cited in _citations(proof, "step"):
        if cited.name not in ranks:
            message = f"step {step.number.value} cites step {cited.name}, which is not there"
            yield Problem(cited.at.position(), message, cited.name, _there_are("steps", ranks))


@_in_each_proof
def steps_out_of_order(proof: Item | Proof, item: Item) -> Iterator[Problem]:
    ranks = _ranks(proof)
    for step, cited in _citations(proof, "step"):
        number = step.number.value
        if ranks.get(cited.name, -1) >= ranks[number]:
            what = "itself" if cited.name == number else f"the later step {cited.name}"
            hint = "a step may cite only the steps above it"
            subject = f"{number} by {cited.name}"
            yield Problem(cited.at.position(), f"step {number} cites {what}", subject, hint)


@_in_each_proof
def dead_step_links(proof: Item | Proof, item: Item) -> Iterator[Problem]:
    ranks = _ranks(proof)
    for text, link in item.spans_in(proof, StepLink):
        if link.number not in ranks:
            message = f"the text cites step {link.number}, which is not there"
            hint = f"for another item's step, write `step {link.number} of [[its-id]]`"
            yield problem_in(text, link, message, link.number, hint)


@_in_each_proof
def omitted_citations(proof: Item | Proof, item: Item) -> Iterator[Problem]:
    citable = {fact.label.value for fact in proof.facts}
    for step in proof.steps:
        number = step.number.value
        listed = {cited.name for cited in step.by}
        for span in step.text.all_spans:
            if not isinstance(span, _CITING):
                continue
            name = span.label if isinstance(span, FactLink) else span.number
            if name in citable and name not in listed:
                listed.add(name)
                message = f"the text of step {number} cites {name}, and its `by` does not"
                position = step.text.position(span.start)
                yield Problem(position, message, f"{number} by {name}", f"add {name} to `by`")
        citable.add(number)


def missing_proof(item: Item, library: Library) -> Iterator[Problem]:
    unsettled = item.formal and item.formal.status in ("open", "disproved")
    if item.kind in RESULT_KINDS and item.proved_here and not (item.has_proof or unsettled):
        hint = "add `steps`, or say `proved_here: false`"
        yield Problem(item.position("kind"), f"this {item.kind} has no proof", hint=hint)

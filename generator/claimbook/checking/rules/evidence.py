"""Rules on provenance, sources and reviews."""

from collections.abc import Iterator

from claimbook.checking.problem import Problem
from claimbook.checking.reviews import judged_reviews
from claimbook.model.item import Item, Review
from claimbook.model.library import Library

_LABELS = "literature, ai-adapted, ai-generated or human"


def missing_provenance(item: Item, library: Library) -> Iterator[Problem]:
    parts = ["statement"] if not item.provenance.statement else []
    if item.has_main_proof and not item.provenance.proof:
        parts.append("proof")
    if parts:
        message = f"the provenance of the {' and the '.join(parts)} is not recorded"
        hint = f"under `provenance`, set `{'` and `'.join(parts)}` to {_LABELS}"
        yield Problem(item.position("provenance"), message, ", ".join(parts), hint)
    for number, proof in enumerate(item.proofs, 1):
        if not proof.provenance:
            message, hint = "this proof's provenance is not recorded", f"set it to {_LABELS}"
            yield Problem(proof.texts[0].position(), message, f"proofs/{number}", hint)


def provenance_without_proof(item: Item, library: Library) -> Iterator[Problem]:
    if item.provenance.proof and not (item.has_proof or item.solution):
        hint = "remove the label, or write the proof as `steps`"
        message = "the proof has a provenance, but the item has no proof"
        yield Problem(item.position("provenance"), message, hint=hint)


def missing_source(item: Item, library: Library) -> Iterator[Problem]:
    labels = (
        item.provenance.statement,
        item.provenance.proof,
        *(p.provenance for p in item.proofs),
    )
    label = next((label for label in labels if label in ("literature", "ai-adapted")), None)
    if label and not (item.sources or item.cited_works):
        message = f"the provenance is {label}, and no source is given"
        yield Problem(item.position("provenance"), message, hint="add it under `sources`")


def _describe(review: Review) -> str:
    return f"{review.kind} review by {review.by or 'a ' + review.actor}"


def stale_reviews(item: Item, library: Library) -> Iterator[Problem]:
    for judged in judged_reviews(item, library):
        review = judged.review
        if judged.state == "stale":
            message = (
                f"the {_describe(review)} is stale: the item, or what it rests on, has changed"
            )
            command = "lean" if review.kind == "lean" else "review"
            hint = f"review it again, with `claimbook {command} {item.id}`"
            yield Problem(review.position, message, _describe(review), hint)


def failed_reviews(item: Item, library: Library) -> Iterator[Problem]:
    for judged in judged_reviews(item, library):
        review = judged.review
        if judged.is_objection:
            message = f"the {_describe(review)} failed"
            yield Problem(review.position, message, _describe(review), review.note)

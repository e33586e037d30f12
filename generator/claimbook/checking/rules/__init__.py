"""Every rule, in one table. To add one, write a function in a module here and give it a row."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, Literal

from msgspec import Struct

from claimbook.checking.rules import (
    dependencies,
    diagrams,
    evidence,
    formulas,
    links,
    pages,
    proofs,
    references,
)
from claimbook.model.finding import Severity
from claimbook.model.item import Item, Page, Written
from claimbook.model.library import Library

Reach = Literal["file", "library", "graph", "claims", "fixed"]
"""What a rule looks at:

- `file`: one file, `_library.yml` and what the file's digest covers;
- `library`: one file against the others. After an edit these can run again without the claims;
- `graph`: all the checked files at once;
- `claims`: nothing of its own; reading a document or recomputing the claims reports it;
- `fixed`: a file that can't be read as meant. It has no settable severity and no baseline.
"""

Find = Callable[[Any, Library], Iterable[Any]]


class Rule(Struct, frozen=True):
    severity: Severity | None
    """None for a rule that is off until a library sets it."""
    reach: Reach
    find: Find | None = None
    applies_to: type[Written] = Written


RULES = {
    "file-unreadable": Rule("error", "fixed"),
    "file-encoding": Rule("error", "fixed"),
    "file-limit": Rule("error", "fixed"),
    "yaml-syntax": Rule("error", "fixed"),
    "yaml-escape": Rule("error", "fixed"),
    "yaml-comment": Rule("error", "fixed"),
    "key-unknown": Rule("error", "fixed"),
    "key-missing": Rule("error", "fixed"),
    "key-duplicate": Rule("error", "fixed"),
    "value-invalid": Rule("error", "fixed"),
    "id-duplicate": Rule("error", "fixed"),
    "references-invalid": Rule("error", "fixed"),
    "macro-invalid": Rule("error", "fixed"),
    "latex-invalid": Rule("error", "file", formulas.invalid_latex),
    "math-unclosed": Rule("error", "file", formulas.flaws("math-unclosed")),
    "tex-in-prose": Rule("warning", "file", formulas.flaws("tex-in-prose", formulas.RAW_TEX_HINT)),
    "markdown-lossy": Rule("warning", "file", formulas.lossy_markdown),
    "footnote-unmatched": Rule("warning", "file", formulas.unmatched_footnotes),
    "mark-invalid": Rule("error", "file", formulas.flaws("mark-invalid")),
    "mark-stray": Rule("error", "file", formulas.flaws("mark-stray")),
    "drawing-missing": Rule("warning", "file", diagrams.missing_drawings),
    "input-unread": Rule("warning", "claims"),
    "link-unknown": Rule("error", "library", links.unknown_links),
    "link-unnumbered": Rule("warning", "library", references.unnumbered_targets),
    "label-unknown": Rule("error", "library", references.unknown_equations),
    "label-duplicate": Rule("warning", "file", references.duplicate_labels),
    "cite-unknown": Rule("error", "library", references.unknown_works),
    "references-missing": Rule("warning", "library", references.missing_bibliography),
    "picture-invalid": Rule("error", "library", references.invalid_pictures),
    "alias-invalid": Rule("error", "file", links.invalid_aliases, Item),
    "alias-duplicate": Rule("error", "library", links.duplicate_aliases, Item),
    "alias-shadowed": Rule("warning", "library", links.shadowed_aliases, Item),
    "fact-unknown": Rule("error", "file", proofs.unknown_facts, Item),
    "fact-unused": Rule("warning", "file", proofs.unused_facts, Item),
    "step-unknown": Rule("error", "file", proofs.unknown_steps, Item),
    "step-order": Rule("error", "file", proofs.steps_out_of_order, Item),
    "step-link-unknown": Rule("warning", "file", proofs.dead_step_links, Item),
    "citation-omitted": Rule("warning", "file", proofs.omitted_citations, Item),
    "proof-missing": Rule("warning", "file", proofs.missing_proof, Item),
    "dependency-cycle": Rule("error", "graph", dependencies.dependency_cycles),
    "rests-on-draft": Rule("error", "library", dependencies.rests_on_draft, Item),
    "rests-on-false": Rule("warning", "library", dependencies.rests_on_false, Item),
    "rests-on-generated": Rule("warning", "library", dependencies.rests_on_generated, Item),
    "page-lists-draft": Rule("error", "library", pages.listed_drafts, Page),
    "page-order": Rule("warning", "library", pages.items_out_of_order, Page),
    "page-cycle": Rule("warning", "graph", pages.page_cycles),
    "item-unlisted": Rule("warning", "library", pages.unlisted_item, Item),
    "provenance-missing": Rule("warning", "file", evidence.missing_provenance, Item),
    "provenance-no-proof": Rule("warning", "file", evidence.provenance_without_proof, Item),
    "source-missing": Rule("warning", "file", evidence.missing_source, Item),
    "review-stale": Rule("warning", "file", evidence.stale_reviews, Item),
    "review-failed": Rule("warning", "file", evidence.failed_reviews, Item),
    "claim-refuted": Rule("error", "claims"),
    "claim-suspect": Rule("warning", "claims"),
    "claim-rounded": Rule(None, "claims"),
    "claim-unchecked": Rule("error", "claims"),
    "claim-untied": Rule("warning", "claims"),
    "number-unaccounted": Rule("warning", "claims"),
    "declaration-invalid": Rule("error", "claims"),
    "name-conflict": Rule("error", "claims"),
    "figure-invalid": Rule("error", "claims"),
    "baseline-stale": Rule("warning", "claims"),
}


@cache
def rules_for(reach: Reach, kind: type[Written]) -> list[tuple[str, Find]]:
    return [
        (name, rule.find)
        for name, rule in RULES.items()
        if rule.reach == reach and rule.find and issubclass(kind, rule.applies_to)
    ]

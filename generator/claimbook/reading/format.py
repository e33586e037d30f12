"""The library format: every key with its shape. Reading and the JSON Schema both come from here."""

import re
from functools import lru_cache
from typing import Any, Literal

from msgspec.structs import replace
from yaml import MappingNode, Node

from claimbook.model.item import (
    Actor,
    Citation,
    Entry,
    Fact,
    Formal,
    FormalStatus,
    Kind,
    Origin,
    Proof,
    Provenance,
    Readback,
    Review,
    ReviewKind,
    ReviewVerdict,
    Section,
    Source,
    Status,
    Step,
    Trials,
)
from claimbook.model.source import Scalar
from claimbook.model.text import Text
from claimbook.reading.shapes import (
    Invalid,
    Key,
    Reading,
    Schema,
    Shape,
    either,
    fields,
    list_of,
    mapping_of,
    record,
    record_schema,
)
from claimbook.reading.text import split
from claimbook.reading.values import (
    CODE,
    DATE,
    EXTRA,
    FLAG,
    FORMULA,
    FORMULAS,
    IDS,
    STRING,
    TAGS,
    TEXT,
    WORD,
    choice,
    comma_list,
    matching,
    whole_number,
)
from claimbook.reading.yaml_file import start_of

_MARKUP = re.compile(r"\$|\\\(|\[\[|\[@|ref\{|\\cite")
_REFERENCE = re.compile(r"([A-Za-z]\d+)|(\d+(?:\.\d+)*)")
_REFERENCES = re.compile(
    r"(?>(?:(?:[Ss]teps?\s*|and\s+)?\[?(?:[A-Za-z]\d++|\d++(?>(?:\.\d++)*))\]?[\s;,]*+)+)"
)


def _read_citations(node: Node, reading: Reading) -> tuple[Citation, ...]:
    citations: list[Citation] = []
    for at in comma_list(node, reading):
        for kind, name in _cited(at.value):
            if kind == "method" and _MARKUP.search(name):
                key = "/".join([*reading.path, str(len(citations))])
                at = Text(at.value, at.file, at.start, at.end, at.style, key, split)
            citations.append(Citation(kind, name, at))
    return tuple(citations)


@lru_cache(maxsize=4096)
def _cited(entry: str) -> list[tuple[Literal["fact", "step", "method"], str]]:
    if not _REFERENCES.fullmatch(entry):
        return [("method", entry)]
    references = _REFERENCE.findall(re.sub("[Ss]teps?", "", entry))
    return [("fact", fact.upper()) if fact else ("step", step) for fact, step in references]


def _or_just(key: str, build: Any, keys: dict[str, Key]) -> Shape[Any]:
    """A record that may be written as the value of its main key alone."""
    whole, main = record(build, keys), keys[key].shape

    def read(node: Node, reading: Reading) -> Any:
        if isinstance(node, MappingNode):
            return whole.read(node, reading)
        value = reading.read(key, node, main)
        return None if value is None else build(**{key: value})

    return Shape(read, either(whole.schema, main.schema))


def _read_review(node: Node, reading: Reading) -> Review:
    return Review(start_of(node, reading.file), **fields(node, reading, REVIEW))


def _read_proof(node: Node, reading: Reading) -> Proof:
    proof = Proof(**fields(node, reading, PROOF))
    if not (proof.steps or proof.text):
        raise Invalid(node, "this proof has neither `steps` nor `text`", rule="key-missing")
    return proof


def _read_key(node: Node, reading: Reading) -> Scalar:
    key = WORD.read(node, reading)
    return replace(key, value=key.value.strip().removeprefix("@"))


_ORIGIN = choice(Origin, {"literature-sourced": "literature"})
_STATUS = Key(choice(Status), "a draft is checked and previewed, but not published")
_EXTRA = Key(EXTRA, "any mapping, kept and exported untouched")
_TITLE = Key(TEXT, "one line of text", required=True)
_DECLARATIONS = mapping_of(Entry, FORMULA, FORMULA)
_SECTIONS = mapping_of(Section, TEXT, TEXT)
_CONSTANTS = Key(FORMULAS, r"which of \pi, e and i are the constants")

PROVENANCE = {
    "statement": Key(_ORIGIN, "where the statement came from"),
    "proof": Key(_ORIGIN, "where the proof came from"),
}
STEP = {
    "text": Key(TEXT, "what the step shows", required=True),
    "by": Key(Shape(_read_citations, IDS.schema), "facts, earlier steps and method words"),
}
_ARGUMENT = {
    "given": Key(TEXT, "the Given line of the proof"),
    "facts": Key(
        mapping_of(Fact, matching(r"[A-Z]\d+", "a capital and a number, like F1"), TEXT),
        "label to text that links what it cites",
    ),
    "technique": Key(TEXT, "direct, contradiction, induction..."),
    "steps": Key(
        mapping_of(
            lambda number, step: Step(number, **step),
            matching(r"\d+(\.\d+)*", "a step number, like 2.1"),
            _or_just("text", dict, STEP),
        ),
        "number to text and citations",
    ),
}
PROOF = {
    "title": Key(TEXT, "what sets this proof apart"),
    "provenance": Key(
        _or_just("proof", lambda proof=None: proof, {"proof": PROVENANCE["proof"]}),
        "where the proof came from",
    ),
    **_ARGUMENT,
    "text": Key(TEXT, "the proof in prose, or what follows its steps"),
}
SOURCE = {
    "cite": Key(Shape(_read_key, WORD.schema), "a key of _references.bib"),
    "title": Key(TEXT, "the work"),
    "url": Key(STRING, "its address"),
    "locator": Key(TEXT, "the place in it"),
    "license": Key(STRING, "its licence"),
}
REVIEW = {
    "kind": Key(choice(ReviewKind), "judge, audit, endorsement, source-check or lean", True),
    "actor": Key(choice(Actor), "model, human or tool", required=True),
    "verdict": Key(choice(ReviewVerdict), "pass or fail", required=True),
    "by": Key(STRING, "who reviewed"),
    "date": Key(DATE, "when"),
    "note": Key(STRING, "what they said"),
    "digest": Key(STRING, "ties the review to the text; written by `claimbook review`"),
    "extra": _EXTRA,
}
READBACK = {
    "by": Key(STRING, "who wrote it"),
    "text": Key(TEXT, "what the code literally says, in plain mathematics", required=True),
}
FORMAL = {
    "name": Key(STRING, "the Lean name"),
    "status": Key(choice(FormalStatus), "shown as reported until `claimbook lean` passes"),
    "url": Key(STRING, "where the formal result is published"),
    "toolchain": Key(STRING, "the Lean version"),
    "mathlib": Key(STRING, "the Mathlib revision"),
    "preamble": Key(CODE, "imports and definitions"),
    "code": Key(CODE, "the statement in Lean"),
    "proof": Key(CODE, "the proof in Lean"),
    "readback": Key(_or_just("text", Readback, READBACK), "the code, read back into mathematics"),
}
TRIALS = {
    "sizes": Key(list_of(whole_number(1, 30)), "numbers of states"),
    "count": Key(whole_number(1, 10_000), "how many instances, over all sizes"),
    "draw": Key(_DECLARATIONS, "name to the kind of random value", required=True),
    "check": Key(FORMULAS, "what must hold on every instance", required=True),
}

ITEM = {
    "kind": Key(choice(Kind), "definition, theorem, example and so on, or page", required=True),
    "title": _TITLE,
    "short": Key(TEXT, "labels the item in graphs"),
    "status": _STATUS,
    "origin": Key(STRING, "`pipeline`, or any label"),
    "landmark": Key(FLAG, "whether it is a node of its page's flowchart"),
    "aliases": Key(IDS, "old ids, which still link and redirect"),
    "tags": Key(TAGS, "labels"),
    "authors": Key(list_of(STRING), "credit"),
    "date": Key(DATE, "when it was written"),
    "provenance": Key(record(Provenance, PROVENANCE), "where the words came from"),
    "deps": Key(IDS, "ids it rests on, beyond those that its facts link"),
    "forward_refs": Key(IDS, "later ids that it links without resting on them"),
    "justified_by": Key(IDS, "ids that justify it, without its resting on them"),
    "mentions": Key(IDS, "other ids that it links without resting on them"),
    "proved_here": Key(FLAG, "false for a result that is only quoted"),
    "states": Key(FORMULAS, "the labels that index vectors and matrices"),
    "states_mod": Key(whole_number(1, 10**9), "reduces state arguments"),
    "constants": _CONSTANTS,
    "inputs": Key(_DECLARATIONS, "name to formula: the data of a worked item"),
    "defines": Key(_DECLARATIONS, "name to formula; lent to the items that rest on this one"),
    "statement": Key(TEXT, "the definition, claim or construction", required=True),
    "before_proof": Key(_SECTIONS, "heading to text, before the proof"),
    **_ARGUMENT,
    "proofs": Key(list_of(Shape(_read_proof, record_schema(PROOF))), "further proofs"),
    "hint": Key(TEXT, "folded until the reader asks"),
    "solution": Key(TEXT, "folded until the reader asks"),
    "remarks": Key(TEXT, "text after the proof"),
    "sections": Key(_SECTIONS, "heading to text, after the proof"),
    "trials": Key(record(Trials, TRIALS), "random instances of a general statement"),
    "figures": Key(FORMULAS, "pictures computed from the item's names"),
    "formal": Key(record(Formal, FORMAL), "the statement and proof in Lean"),
    "sources": Key(list_of(_or_just("title", Source, SOURCE)), "works cited"),
    "reviews": Key(list_of(Shape(_read_review, record_schema(REVIEW))), "who read it"),
    "extra": _EXTRA,
}

PAGE = {
    "kind": Key(choice(Literal["page"]), "page", required=True),
    "title": _TITLE,
    "status": _STATUS,
    "aliases": Key(IDS, "old ids, whose addresses redirect"),
    "summary": Key(TEXT, "what the page is about"),
    "items": Key(IDS, "definitions and results, in reading order"),
    "examples": Key(IDS, "examples, counterexamples and false statements"),
    "extra": _EXTRA,
}

CATEGORY = {
    "title": Key(TEXT, "the category's name"),
    "summary": Key(TEXT, "what it holds"),
    "order": Key(IDS, "page ids and inner folders, in reading order"),
    "extra": _EXTRA,
}

SETTINGS = {
    "title": Key(STRING, "the library's name"),
    "macros": Key(mapping_of(Entry, WORD, FORMULA), "LaTeX macros, for display and checking"),
    "defines": Key(_DECLARATIONS, "name to formula, seen by every item"),
    "constants": _CONSTANTS,
    "rules": Key(mapping_of(Entry, WORD, WORD), "rule name to error, warning or off"),
    "numbered": Key(FLAG, "whether pages and items have numbers, as in Theorem 3.2"),
    "normal": Key(choice(Literal["variance", "sd"]), "what the 4 of N(0,4) is"),
}


def json_schema() -> Schema:
    """One schema for every file of a library but the baseline: `kind` tells them apart."""

    def with_kind(kind: Schema) -> Schema:
        return {"required": ["kind"], "properties": {"kind": kind}}

    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A claimbook item, page, category or library",
        "if": with_kind({"const": "page"}),
        "then": record_schema(PAGE),
        "else": {
            "if": {"anyOf": [with_kind({}), {"required": ["statement"]}]},
            "then": record_schema(ITEM),
            "else": either(record_schema(SETTINGS), record_schema(CATEGORY)),
        },
    }

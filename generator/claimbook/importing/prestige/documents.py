"""One item, page or category of the source, as the keys of one of our files."""

from collections.abc import Callable
from typing import get_args

from claimbook.importing.free_text import trim
from claimbook.importing.output import Block, Value
from claimbook.importing.prestige import evidence
from claimbook.importing.prestige.body import Body
from claimbook.importing.prestige.front_matter import free_key, is_absent
from claimbook.importing.prestige.keys import Keys, as_list, as_words
from claimbook.model.item import Kind, can_be_id

_KINDS = {kind: kind for kind in get_args(Kind)}
_KIND_BY_PREFIX = {
    "def": "definition",
    "ax": "axiom",
    "alg": "algorithm",
    "thm": "theorem",
    "lem": "lemma",
    "prop": "proposition",
    "cor": "corollary",
    "ex": "example",
    "cex": "counterexample",
    "fs": "false-statement",
}

Linker = Callable[[str], str | None]
"""Gives the id of the item or page that the source calls by a name, if there is one."""


def item(name: str, keys: Keys, text: str, id_of: Linker) -> dict[str, Value]:
    kind = keys.word("kind", _KINDS)
    if not kind:
        kind = _KIND_BY_PREFIX.get(name.partition("-")[0], "remark")
        keys.notes.append(f"it has no kind of ours; imported as `{kind}`")
    title = _title(name, keys)
    body = Body(text, kind, keys.notes)
    parts = body.keys()
    if not parts["statement"]:
        keys.notes.append("it has no statement; its title stands in")
        parts["statement"] = Block(title)
    keys.drop_if("proof_strategy", str(parts["technique"]))
    # With no proof, a strategy stays in `extra`: the page would show a proof of only a method.
    if body.has_proof or is_absent(keys.rest.get("proof_strategy", "")):
        parts["technique"] = parts["technique"] or keys.text("proof_strategy")
    sections = parts["sections"]
    assert isinstance(sections, dict)
    for key, heading in (("requires", "Requires"), ("axiom_use", "Use of axioms")):
        if words := _in_words(keys.take(key, lambda value: value), id_of):
            sections[free_key(heading, sections)] = Block(words)
    if body.headings:
        keys.rest[free_key("headings", keys.rest)] = body.headings
    return parts | {
        "kind": kind,
        "title": title,
        "short": keys.text("short"),
        "status": keys.status(),
        "origin": keys.text("origin"),
        "date": keys.date("date"),
        "aliases": keys.words("aliases") + _other_id(name, keys),
        "mentions": keys.words("external_refs") + keys.words("mentions"),
        **{key: keys.flag(key) for key in ("landmark", "proved_here")},
        **{k: keys.words(k) for k in ("deps", "justified_by", "forward_refs", "tags", "authors")},
        "provenance": evidence.provenance(keys, has_proof=body.has_proof),
        "sources": evidence.sources(keys),
        "reviews": evidence.reviews(keys),
        "extra": keys.rest,
    }


def page(name: str, keys: Keys, text: str, id_of: Linker) -> dict[str, Value]:
    keys.drop_if("page", name)
    required = _in_words(keys.take("requires", lambda value: value), id_of)
    axioms = _in_words(keys.take("axiom_use", lambda value: value), id_of)
    more = [required and f"**Requires:** {required}", axioms and f"**Use of axioms:** {axioms}"]
    return {
        "kind": "page",
        "title": _title(name, keys),
        "status": keys.status(),
        "summary": _summary(keys, text, more),
        "items": keys.words("items"),
        "examples": keys.words("examples"),
        "extra": keys.rest,
    }


def category(keys: Keys, text: str, pathway: dict[str, Value], id_of: Linker) -> dict[str, Value]:
    parts = [
        f"- **{' '.join(title.split())}**: {_in_words([*_pages(part)], id_of)}".removesuffix(": ")
        for part in as_list(pathway.get("parts", []))
        if isinstance(part, dict) and isinstance(title := part.get("title"), str) and title.strip()
    ]
    if pathway:
        keys.rest[free_key("pathway", keys.rest)] = pathway
    return {
        "title": keys.text("title"),
        "summary": _summary(keys, text, ["\n".join(parts)]),
        "extra": keys.rest,
    }


def reading_order(pathway: dict[str, Value]) -> list[str]:
    parts = as_list(pathway.get("parts", []))
    return list(dict.fromkeys(name for part in parts for name in _pages(part)))


def _pages(part: Value) -> list[str]:
    entries = part.get("pages", []) if isinstance(part, dict) else part
    if isinstance(entries, list):
        entries = [e.get("page", e.get("id", "")) if isinstance(e, dict) else e for e in entries]
    return [str(name).rpartition("/")[2].removesuffix(".md") for name in as_words(entries) or []]


def _title(name: str, keys: Keys) -> str:
    title = keys.text("title")
    if not title:
        keys.notes.append("it has no title; its id stands in")
    return title or name


def _summary(keys: Keys, text: str, more: list[str]) -> Block:
    return Block("\n\n".join(filter(None, [trim(text) or keys.text("summary"), *more])))


def _in_words(value: Value, id_of: Linker) -> str:
    """A value of the front matter for a reader, with a link for each id."""
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_in_words(each, id_of)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(filter(None, (_in_words(each, id_of) for each in value)))
    target = id_of(value.strip())
    return f"[[{target}]]" if target else value.strip()


def _other_id(name: str, keys: Keys) -> list[Value]:
    """The file's name is the id. Links may still use the one in the front matter."""
    keys.drop_if("id", name)
    other = keys.rest.get("id")
    if not isinstance(other, str) or not can_be_id(other):
        return []
    keys.notes.append(f"its `id` is not its file's name; `{other}` is kept as an alias")
    return [keys.text("id")]

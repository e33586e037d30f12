"""One entry's fields as the words of a reference, and of a citation."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from typing import Literal
from unicodedata import normalize
from urllib.parse import quote

from bibtexparser.middlewares.names import (
    parse_single_name_into_parts,
    split_multiple_persons_names,
)

from claimbook.model.bibliography import Phrasing, Work

_WHOLE_WORKS = frozenset(
    {"book", "mvbook", "booklet", "collection", "proceedings", "manual", "inbook"}
    | {"thesis", "phdthesis", "mastersthesis"}
)
_THESES = {"phdthesis": "PhD thesis", "mastersthesis": "Master's thesis"}
_IDENTIFYING = """author editor title subtitle journal journaltitle booktitle volume number edition
    chapter pages publisher school institution organization howpublished year date doi url eprint"""
_MOST_AUTHORS = 10
_FORMULA = re.compile(r"(?<!\\)\$([^$]+)\$|\\\((.+?)\\\)")
_YEAR = re.compile(r"\d{4}")
_URL = re.compile(r"\\url\{([^{}]*)\}")
_BARE_SIGN = re.compile(r"(?<!\\)([%&#])")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": "\xa0", "{": "", "}": ""}
_LIGATURE = re.compile("|".join(_LIGATURES))
_ORDINALS = {"1": "st", "2": "nd", "3": "rd"}


def work(key: str, kind: str, fields: dict[str, str]) -> Work:
    people = list(_people(fields.get("author") or fields.get("editor", "")))
    date = _YEAR.search(fields.get("date", ""))
    year = _plain(fields.get("year", "")) or (date[0] if date else "")
    names = _listed([whole for whole, _ in people], _MOST_AUTHORS)
    if people and "author" not in fields:
        names += " (editors)" if len(people) > 1 else " (editor)"
    title = ": ".join(fields[name] for name in ("title", "subtitle") if name in fields)
    container = fields.get("journal") or fields.get("journaltitle") or fields.get("booktitle", "")
    is_whole = kind in _WHOLE_WORKS and container in ("", title)
    parts = [
        [Phrasing("plain", names)],
        _phrased(title, "emphasis" if is_whole else "plain"),
        [] if is_whole else _container(container, fields),
        *([Phrasing("plain", each)] for each in _details(kind, fields, container, is_whole)),
        [Phrasing("plain", year)],
        _phrased(fields.get("note", ""), "plain") if kind == "unpublished" else [],
    ]
    reference: list[Phrasing] = []
    for part in parts:
        if any(each.text for each in part):
            reference += [Phrasing("plain", ", ")] * bool(reference) + part
    who = _listed([last for _, last in people], 2) or _plain(fields.get("organization", ""))
    label = " ".join(filter(None, (who or _plain(fields.get("shorttitle", title)) or key, year)))
    content = tuple((name, _plain(fields[name])) for name in _IDENTIFYING.split() if name in fields)
    phrasings = tuple(reference or [Phrasing("plain", key)])
    return Work(key, label, phrasings, _address(fields), content or (("key", key),))


def _people(typed: str) -> Iterator[tuple[str, str]]:
    """Each one's whole name and surname."""
    for name in split_multiple_persons_names(typed) if typed else ():
        parts = parse_single_name_into_parts(name, strict=False)
        last = _plain(" ".join(parts.von + parts.last))
        yield _plain(" ".join(parts.first + parts.von + parts.last + parts.jr)), last


def _listed(names: list[str], most: int) -> str:
    if len(names) > most:
        return f"{names[0]} et al."
    if names[1:] and names[-1] == "others":
        return f"{', '.join(names[:-1])} et al."
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _container(name: str, fields: dict[str, str]) -> list[Phrasing]:
    if not name:
        return []
    if name == fields.get("booktitle"):
        return [Phrasing("plain", "in "), *_phrased(name, "emphasis")]
    volume, number = (_plain(fields.get(each, "")) for each in ("volume", "number"))
    issue = f"{volume}({number})" if volume and number else volume or number
    return [*_phrased(name, "emphasis"), Phrasing("plain", issue and f" {issue}")]


def _details(kind: str, fields: dict[str, str], container: str, is_whole: bool) -> Iterator[str]:
    def field(*names: str) -> str:
        return _plain(next((fields[name] for name in names if name in fields), ""))

    is_in_a_journal = not is_whole and container not in ("", fields.get("booktitle"))
    if (volume := field("volume")) and not is_in_a_journal:
        yield f"volume {volume}"
    if edition := field("edition"):
        yield _edition(edition)
    if kind.endswith(("thesis", "report")):
        sort = _THESES.get(field("type") or kind, field("type"))
        yield f"{sort or ('report' if 'report' in kind else 'thesis')} {field('number')}".strip()
    if not is_in_a_journal:
        yield field("publisher", "school", "institution", "organization")
        yield _plain(_URL.sub("", fields.get("howpublished", "")))
    if (chapter := field("chapter")) and kind == "inbook":
        yield f"chapter {chapter}"
    if (pages := re.sub(r"\s*[-–]+\s*", "–", field("pages"))) and kind != "book":
        yield f"{'pp.' if '–' in pages else 'p.'}\xa0{pages}"
    if not container and (number := _arxiv(fields)):
        yield f"arXiv:{number}"


def _edition(typed: str) -> str:
    if typed.isdecimal():
        typed += "th" if typed[-2:-1] == "1" else _ORDINALS.get(typed[-1], "th")
    return typed if re.search(r"\bed", typed, re.IGNORECASE) else f"{typed.lower()} edition"


def _arxiv(fields: dict[str, str]) -> str:
    archive = fields.get("archiveprefix") or fields.get("eprinttype", "")
    return fields.get("eprint", "") if archive.lower() == "arxiv" else ""


def _address(fields: dict[str, str]) -> str:
    doi, url = (re.sub(r"\\url|[\\{}]", "", fields.get(name, "")) for name in ("doi", "url"))
    if doi:
        return doi if doi.startswith("http") else f"https://doi.org/{quote(doi, safe='/():;')}"
    if not url and (found := _URL.search(fields.get("howpublished", "") + fields.get("note", ""))):
        return found[1]
    return url or (_arxiv(fields) and f"https://arxiv.org/abs/{_arxiv(fields)}")


def _phrased(latex: str, style: Literal["plain", "emphasis"]) -> list[Phrasing]:
    """A formula may stand inside braces, so it is masked while the whole field is decoded."""
    formulas = [found[1] or found[2] for found in _FORMULA.finditer(latex)]
    first, *others = _plain(_FORMULA.sub("\0", latex.replace("\0", ""))).split("\0")
    parts = [Phrasing(style, first)]
    for formula, words in zip(formulas, others, strict=False):
        parts += Phrasing("formula", formula), Phrasing(style, words)
    return [part for part in parts if part.text]


@lru_cache(maxsize=4096)
def _plain(latex: str) -> str:
    if "\\" in latex or "$" in latex:
        try:
            latex = _decoder()(_BARE_SIGN.sub(r"\\\1", latex))
        except Exception:  # It raises all sorts for a command that lacks an argument.
            latex = latex.replace("{", "").replace("}", "")
    else:
        latex = _LIGATURE.sub(lambda typed: _LIGATURES[typed[0]], latex)
    return normalize("NFC", re.sub("  +", " ", latex).strip())


@cache
def _decoder() -> Callable[[str], str]:
    from pylatexenc import latex2text, latexwalker

    extra = {"TeX": "TeX", "LaTeX": "LaTeX", "cprime": "′", "textquotesingle": "'"}
    context = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, words) for name, words in extra.items()]
    context.add_context_category("references", macros=macros, prepend=True)
    decode = latex2text.LatexNodes2Text(latex_context=context).latex_to_text
    # Without this, the parser would make its table of commands again for every field.
    return partial(decode, latex_context=latexwalker.get_default_latex_context_db())

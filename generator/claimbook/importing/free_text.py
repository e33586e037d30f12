"""Free text, and the dates and references in it, as values of ours."""

import re

from claimbook.importing.output import Value
from claimbook.reading.dates import read_date

_MARKDOWN_LINK = re.compile(r"\[([^\[\]]+)\]\((https?://\S+)\)")
_ADDRESS = re.compile(r"https?://[^\s<>\"”’\[\]]+")


def trim(text: str) -> str:
    """Without the empty lines around it. The first line keeps its indentation."""
    start = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, start) + 1 :].rstrip()


def as_date(value: Value) -> str | None:
    try:
        return read_date(value.strip()) if isinstance(value, str) else None
    except ValueError:
        return None


def plain_source(text: str) -> dict[str, Value]:
    if link := _MARKDOWN_LINK.fullmatch(text):
        return {"title": link[1], "url": link[2]}
    address = _ADDRESS.search(text)
    if not address:
        return {"title": text}
    if address[0] == text:
        return {"url": text}
    url = address[0].rstrip(".,;:")
    if url.count(")") > url.count("("):
        url = url[: url.rindex(")")].rstrip(".,;:")
    return {"title": text, "url": url}

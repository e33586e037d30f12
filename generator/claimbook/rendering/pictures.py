"""An author's pictures as files of the site, in a form that can run nothing.

An SVG inside `<img>` runs no script, but one opened at its own address does. So any that holds
more than plain drawing is published as an image inside a new SVG, which is as safe as `<img>`.
"""

import re
from base64 import b64encode
from html import escape
from typing import Any
from xml.parsers import expat

from claimbook.model.picture import Picture

_SVG = "http://www.w3.org/2000/svg"
_DRAWING = re.compile(
    "svg|g|defs|symbol|use|title|desc|metadata|style|path|rect|circle|ellipse|line|polyline|polygon"
    "|text|tspan|textPath|marker|pattern|clipPath|mask|linearGradient|radialGradient|stop"
)
# A handler, or any way in which a style may name another file.
_ACTIVE_NAME = re.compile(r"(?:.* )?(?:on\w+|base|src)", re.IGNORECASE)
_ACTIVE_VALUE = re.compile(r"""url\((?!["']?#)|@import|image(?:-set)?\(|src\(|\\""", re.IGNORECASE)
_SIZES = ("width", "height", "viewBox")


def path_of(picture: Picture) -> str:
    """From the top of the site. It changes with the content, so no browser shows an old one."""
    name = re.sub(r"[^\w-]+", "-", picture.path.stem, flags=re.ASCII).strip("-")[:60]
    return f"assets/pictures/{picture.digest[:12]}-{name}{picture.path.suffix.lower()}"


def content_of(picture: Picture) -> bytes:
    data = picture.path.read_bytes()
    if picture.path.suffix.lower() != ".svg":
        return data
    survey = _Survey(data)
    if survey.is_plain:
        return data
    sizes = {name: survey.root[name] for name in _SIZES if name in survey.root}
    if len(box := sizes.get("viewBox", "").replace(",", " ").split()) == 4:
        sizes["viewBox"] = f"0 0 {box[2]} {box[3]}"
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in sizes.items())
    image = f"data:image/svg+xml;base64,{b64encode(data).decode()}"
    inner = f'<image width="100%" height="100%" href="{image}"/>'
    return f'<svg xmlns="{_SVG}"{attributes}>{inner}</svg>'.encode()


class _Survey:
    def __init__(self, data: bytes) -> None:
        self.is_plain = True
        self.root: dict[str, str] = {}
        words: list[str] = []
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = words.append
        parser.ProcessingInstructionHandler = parser.StartDoctypeDeclHandler = self._doubt
        try:
            parser.Parse(data, True)
        except (expat.ExpatError, ValueError, LookupError):  # It changed since it was checked.
            self._doubt()
        if _ACTIVE_VALUE.search("".join(words)):
            self._doubt()

    def _doubt(self, *_: Any) -> None:
        self.is_plain = False

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        self.root = self.root or {"": name, **attributes}
        if not _DRAWING.fullmatch(name.removeprefix(f"{_SVG} ")):
            self._doubt()
        for key, value in attributes.items():
            leads_away = key.endswith("href") and not value.startswith("#")
            if leads_away or _ACTIVE_NAME.fullmatch(key) or _ACTIVE_VALUE.search(value):
                self._doubt()

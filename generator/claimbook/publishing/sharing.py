"""The parts of Material's frame that all the items of a page have in common, stored once.

They would be a quarter of a large site. An item's page loads one script in their place, which puts
each part where it belongs before the page is first painted. Without JavaScript most of them are of
no use, and a plain menu stands in for the header and the navigation.
"""

import json
import re
from hashlib import blake2b
from typing import NamedTuple

from claimbook_theme import MATERIAL

_WHOLE = re.compile(".+", re.DOTALL)
_IN_TEMPLATES = {
    "base.html": {
        "toggles": re.compile('<input class="md-toggle".*?</label>', re.DOTALL),
        "navigation": re.compile(
            '<div class="md-sidebar md-sidebar--primary".*?</div></div></div>', re.DOTALL
        ),
        "dialog": re.compile('<div class="md-dialog".*?</div></div>', re.DOTALL),
        "settings": re.compile('<script id="__config".*?</script>', re.DOTALL),
    },
    "partials/javascripts/base.html": {"storage": _WHOLE},
    "partials/javascripts/content.html": {"tabs": _WHOLE},
    "partials/header.html": {"header": _WHOLE},
    "partials/top.html": {"top": _WHOLE},
    "partials/copyright.html": {"credit": re.compile("Made with.*?</a>", re.DOTALL)},
}
_FOR_EVERY_READER = ("toggles", "header", "navigation")

# A part lies between characters of private use. Only a template that is given `MARKS` writes them.
MARKS = {"cb_part": "\U000f0cb4{}\U000f0cb5".format, "cb_end": "\U000f0cb6"}
_PART = re.compile("\U000f0cb4(\\w+)\U000f0cb5(.*?)\U000f0cb6", re.DOTALL)
_SCRIPT = (MATERIAL.parent / "frame.js").read_text(encoding="utf-8")


class Shared(NamedTuple):
    html: str
    script: bytes


def marked(template: str, source: str) -> str:
    """The source of one of Material's own templates, with marks around what can be shared."""
    for name, pattern in _IN_TEMPLATES.get(template, {}).items():
        source = pattern.sub(
            f'{{{{ cb_part("{name}") if cb_part }}}}\\g<0>{{{{ cb_end }}}}', source
        )
    return source


def script_name(home: str | None) -> str:
    """Shorter than most ids, and fit for any address."""
    return f"frames/{blake2b((home or '').encode(), digest_size=6).hexdigest()}.js"


def share(html: str, url: str, menu: str, *, title: str, slot: re.Pattern[str]) -> Shared:
    """Takes the marked parts out of a frame. `url` is where the frame will find their script.

    A part that has a `slot` differs from item to item, and stays. The `title` is an exception,
    since the script can read it from the page.
    """
    parts = {name: part.replace(title, "") for name, part in _PART.findall(html)}
    parts = {name: part for name, part in parts.items() if not slot.search(part)}
    if "header" not in parts:
        # The user's own header stays in the page, and needs the navigation that it opens.
        parts = {name: part for name, part in parts.items() if name not in _FOR_EVERY_READER}
    loading = [f'<script src="{url}"></script>']

    def call(found: re.Match[str]) -> str:
        name = found[1]
        if name not in parts:
            return found[2]
        stand_in = f"<noscript>{menu}</noscript>" if name == "header" else ""
        return f'{loading.pop() if loading else ""}<script>cbPart("{name}")</script>{stand_in}'

    return Shared(_PART.sub(call, html), _SCRIPT.replace("PARTS", json.dumps(parts)).encode())

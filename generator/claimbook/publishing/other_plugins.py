"""What other plugins need from us, in order to work beside us."""

import re
from collections.abc import Iterable
from types import SimpleNamespace

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File

_SEARCH = "material/search"
_QUOTE = re.compile(r"<!--\s*claimbook\s*:.*?-->", re.DOTALL | re.IGNORECASE)
# Between two characters of private use, which no minifier removes.
_HIDDEN_QUOTE = re.compile("\U000f0cb2([0-9a-f]+)\U000f0cb3")


class _SearchOptions(base.Config):  # type: ignore[no-untyped-call]
    enabled = config_options.Type(bool, default=True)
    lang = config_options.ListOfItems(config_options.Type(str), default=[])


class _Search(BasePlugin[_SearchOptions]):  # type: ignore[no-untyped-call]
    """Material's header shows a search box only if a plugin of its search's name is enabled.

    Plugins that find that name go on to set its languages and to read its index.
    """

    def __init__(self, *, enabled: bool) -> None:
        self.load_config({"enabled": enabled})
        self.search_index = SimpleNamespace(entries=[])

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Our own index is written with the library."""


def replace_search(config: MkDocsConfig) -> None:
    plugins = config.plugins
    enabled = plugins[_SEARCH].config["enabled"] if _SEARCH in plugins else True
    listed = [plugins.pop(name) for name in ("search", _SEARCH) if name in plugins]
    for handlers in plugins.events.values():
        handlers[:] = [h for h in handlers if getattr(h, "__self__", None) not in listed]
    plugins[_SEARCH] = _Search(enabled=enabled)


def offer_as_redirect_targets(pages: Iterable[File], config: MkDocsConfig) -> None:
    """mkdocs-redirects knows only the pages that MkDocs renders, and ours are not among them."""
    known = getattr(config.plugins.get("redirects"), "doc_pages", None)
    if known is not None:
        known.update((page.src_uri, page) for page in pages)


def with_quotes_hidden(html: str) -> str:
    """The preview fills in quoted items when it serves a page, so their comments must survive."""
    return _QUOTE.sub(lambda found: f"\U000f0cb2{found[0].encode().hex()}\U000f0cb3", html)


def with_quotes_restored(html: str) -> str:
    return _HIDDEN_QUOTE.sub(lambda found: bytes.fromhex(found[1]).decode(), html)

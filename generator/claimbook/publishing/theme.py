"""Material, set up for a library: defaults for what the user leaves out, our assets and search."""

import copy
import os
import re
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError
from mkdocs.theme import Theme

import claimbook_theme
from claimbook.publishing.sharing import marked

ASSETS = "assets/claimbook"
BUNDLES = {"all.css": claimbook_theme.STYLES, "all.js": claimbook_theme.SCRIPTS}


def _scheme(preference: str, scheme: str, icon: str, action: str) -> dict[str, Any]:
    return {
        "media": f"(prefers-color-scheme{preference})",
        "scheme": scheme,
        "toggle": {"icon": f"material/{icon}", "name": action},
    }


_DEFAULTS = {
    # Material's own default loads fonts from Google.
    "font": False,
    "palette": [
        # Material stores the entry that it starts with, so the first is the one that follows.
        _scheme("", "default", "brightness-auto", "Switch to light mode"),
        _scheme(": light", "default", "brightness-7", "Switch to dark mode"),
        _scheme(": dark", "slate", "brightness-4", "Follow the system's colours"),
    ],
    "features": ["navigation.indexes", "navigation.top", "toc.follow", "content.code.copy"],
}
# MkDocs tests each file of a theme against a dozen patterns, and Material has 14,000 icons.
# The rest serves Material's search, which ours replaces.
_UNLISTED = frozenset({".icons", "lunr", "__pycache__"})
_INDENTATION = re.compile(r"\n\s+")
_LINE_END_AFTER_TAG = re.compile(r"%}\n")
_BLOCK = "(?:html|head|meta|link|title|body|header|nav|main|article|footer|div|form|label|ul|li)"
_AROUND_A_BLOCK = re.compile(rf"\n?(</?{_BLOCK}\b[^<>]*>)\n?")
_INSIDE_A_TITLE = re.compile(r'(?<="md-ellipsis">)\n|\n(?=</span>|</a>)|(?<=__link">)\n')


class _Loader(jinja2.FileSystemLoader):
    def __init__(self, folders: list[str], material: str) -> None:
        super().__init__(folders)
        self._material = material

    def list_templates(self) -> list[str]:
        found = set()
        for root in self.searchpath:
            for folder, inner, names in os.walk(root):
                inner[:] = [name for name in inner if name not in _UNLISTED]
                found |= {Path(folder, name).relative_to(root).as_posix() for name in names}
        return sorted(found)

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        if path.startswith((self._material, str(claimbook_theme.MATERIAL))):
            # Half of the bytes of each page's navigation would be indentation.
            source = _LINE_END_AFTER_TAG.sub("%}", _INDENTATION.sub("\n", source))
            source = _INSIDE_A_TITLE.sub("", _AROUND_A_BLOCK.sub(r"\1", source))
            # The icons are written into HTML, which needs no namespace.
            source = source.replace('<svg xmlns="http://www.w3.org/2000/svg"', "<svg")
            if template == "partials/nav-item.html":
                source = source.replace("{{ render(", "{{ cb_entry(render, page, ")
            source = marked(template, source)
        return source, path, is_current


def _environment(theme: Theme) -> jinja2.Environment:
    environment = Theme.get_env(theme)
    environment.loader = _Loader(theme.dirs, _material_folder(theme) or "")
    # For the library's pages, `shell.py` replaces this by `remembered_entry`.
    environment.globals["cb_entry"] = lambda render, page, *arguments: render(*arguments)
    # Jinja walks through a template's globals at each `include`; its ChainMap is slow at that.
    environment.make_globals = lambda d: {**environment.globals, **(d or {})}  # type: ignore[method-assign]
    return environment


def _material_folder(theme: Theme) -> str | None:
    return next((d for d in theme.dirs if Path(d).parts[-2:] == ("material", "templates")), None)


def chosen_settings(config: MkDocsConfig) -> dict[str, Any]:
    """What the user wrote under `theme`. The validated theme mixes that with Material's own."""
    with warnings.catch_warnings(action="ignore"):
        chosen = [written["theme"] for written in config.user_configs if written.get("theme")]
    if not chosen:
        return {}
    return {"name": chosen[-1]} if isinstance(chosen[-1], str) else dict(chosen[-1])


def set_up_theme(config: MkDocsConfig) -> None:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    theme = Theme(**{"name": "material", **copy.deepcopy(_DEFAULTS), **chosen_settings(config)})
    material = _material_folder(theme)
    if not material:
        raise ConfigurationError(
            f"claimbook's pages need Material, not the theme `{theme.name}`: "
            "write `name: material` under `theme`, or leave `theme` out."
        )
    theme.dirs.insert(theme.dirs.index(material), str(claimbook_theme.MATERIAL))
    features = theme["features"] or []
    if "navigation.expand" not in features:
        # Otherwise every page would carry the titles of all the others.
        theme["features"] = list(dict.fromkeys([*features, "navigation.prune"]))
    # Not a subclass, because plugins test for the very type.
    theme.get_env = partial(_environment, theme)  # type: ignore[method-assign]
    config.theme = theme
    # Before the user's own, which may then override them.
    folders = [config.docs_dir, *theme.dirs]
    config.extra_css = _first("all.css", folders, config.extra_css)
    config.extra_javascript = _first("all.js", folders, config.extra_javascript)


def _first(bundle: str, folders: list[str], theirs: list[Any]) -> list[Any]:
    """Our files are loaded one by one only if one of the user's folders replaces any."""
    paths = [f"{ASSETS}/{name}" for name in BUNDLES[bundle]]
    if not any(Path(folder, path).exists() for folder in folders for path in paths):
        paths = [f"{ASSETS}/{bundle}"]
    return [*paths, *(entry for entry in theirs if entry not in paths)]

"""A site with no items, whose theme is not Material. It gains formulas and signs, and no more."""

from mkdocs.config.defaults import MkDocsConfig

from claimbook.publishing.theme import ASSETS, chosen_settings

_STYLES = [f"{ASSETS}/{name}.css" for name in ("math", "base", "book", "claims", "guest")]


def has_another_theme(config: MkDocsConfig) -> bool:
    return chosen_settings(config).get("name", "material") not in ("material", None)


def add_styles(config: MkDocsConfig) -> None:
    config.extra_css = list(dict.fromkeys([*_STYLES, *config.extra_css]))

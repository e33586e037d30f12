"""The Jinja environment: the theme's templates, behind any that a user overrides."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from claimbook.rendering import claims, figures, markdown, views, wording
from claimbook.rendering.code import lean
from claimbook.rendering.edition import Edition
from claimbook.rendering.routes import anchor_of
from claimbook_theme import TEMPLATES


def environment(edition: Edition, overrides: Sequence[Path]) -> Environment:
    jinja = Environment(
        loader=FileSystemLoader([*overrides, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    typesetter = edition.typesetter
    jinja.globals.update(
        edition=edition, library=edition.library, wording=wording, signs=claims.SIGNS.values()
    )
    jinja.filters.update(
        anchor=anchor_of,
        counted=wording.count,
        date=wording.date,
        figure=lambda figure, name: Markup(figures.draw(figure, typesetter, name)),
        findings=views.findings,
        formula=lambda latex: Markup(claims.declaration(latex, typesetter)),
        host=wording.host,
        lean=lean,
        number="{:,}".format,
        revision=wording.revision,
        toolchain=wording.toolchain,
    )
    jinja.tests["live"] = markdown.is_live
    return jinja

"""The Jinja environment: the theme's templates, behind any that a user overrides."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from claimbook.model.item import Item
from claimbook.model.prose import is_live
from claimbook.rendering import claims, figures, listings, wording
from claimbook.rendering.code import ends_in_sorry, lean
from claimbook.rendering.compiling import Compiled, QuickEnvironment
from claimbook.rendering.declarations import declaration
from claimbook.rendering.edition import Edition
from claimbook.rendering.findings import findings
from claimbook.rendering.references import work_anchor
from claimbook.rendering.routes import anchor_of
from claimbook.rendering.standings import title_of
from claimbook.rendering.text import Prose
from claimbook_theme import TEMPLATES

_REMEMBERED_ROWS = 2500


def environment(edition: Edition, overrides: Sequence[Path]) -> Environment:
    jinja = QuickEnvironment(
        loader=FileSystemLoader([*overrides, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=Compiled(),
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
        findings=findings,
        formula=lambda latex: Markup(declaration(latex, typesetter)),
        host=wording.host,
        lean=lean,
        owner_title=lambda owner: title_of(owner, edition),
        owner_url=listings.url_of,
        number="{:,}".format,
        revision=wording.revision,
        toolchain=wording.toolchain,
        work_anchor=work_anchor,
    )
    jinja.tests.update(
        false_item=lambda document: isinstance(document, Item) and document.is_false,
        live=is_live,
        unfinished=ends_in_sorry,
    )
    jinja.filters["rows"] = lambda items, prose: Markup("\n".join([row(i, prose) for i in items]))
    # A macro's result is remembered where it is shown on thousands of pages.
    macros: Any = jinja.get_template("claimbook/macros.html").module
    remembered = lru_cache(_REMEMBERED_ROWS)
    row: Callable[[Item, Prose], str] = remembered(macros.item_row)
    jinja.globals.update(
        show=macros,
        assumption_row=remembered(macros.assumption_row),
        review_chip=remembered(macros.review_chip),
        review_row=remembered(macros.review_row),
        source_check=remembered(macros.source_check),
        claim_chips=remembered(macros.claim_chips),
        sign_legend=remembered(macros.sign_legend),
        source_address=remembered(macros.source_address),
    )
    return jinja

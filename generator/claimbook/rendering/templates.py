"""The Jinja environment: the theme's templates, behind any that a user overrides."""

from collections.abc import Callable, MutableMapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket, BytecodeCache
from markupsafe import Markup

from claimbook.model.item import Item
from claimbook.model.prose import is_live
from claimbook.rendering import claims, figures, listings, wording
from claimbook.rendering.code import ends_in_sorry, lean
from claimbook.rendering.declarations import declaration
from claimbook.rendering.edition import Edition
from claimbook.rendering.findings import findings
from claimbook.rendering.references import work_anchor
from claimbook.rendering.routes import anchor_of
from claimbook.rendering.text import Prose
from claimbook_theme import TEMPLATES

_REMEMBERED_ROWS = 5000


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja copies these for every template that it renders, and its own ChainMap is slow."""
        return {**self.globals, **(d or {})}


class _Compiled(BytecodeCache):
    """Templates compiled for an earlier site, since the preview makes a new one at every save."""

    _by_key: ClassVar[dict[str, bytes]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        # The bucket refuses code that was compiled from another source.
        bucket.bytecode_from_string(self._by_key.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._by_key[bucket.key] = bucket.bytecode_to_string()


def environment(edition: Edition, overrides: Sequence[Path]) -> Environment:
    jinja = _Environment(
        loader=FileSystemLoader([*overrides, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_Compiled(),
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
        owner_title=lambda owner: listings.title_of(owner, edition),
        owner_url=listings.url_of,
        number="{:,}".format,
        revision=wording.revision,
        toolchain=wording.toolchain,
        work_anchor=work_anchor,
    )
    jinja.tests.update(live=is_live, unfinished=ends_in_sorry)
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

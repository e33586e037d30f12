from pathlib import Path
from typing import get_args
from unicodedata import normalize

import click

from claimbook.authoring.files import editing
from claimbook.authoring.new import create
from claimbook.cli.locating import library_option
from claimbook.cli.options import Misuse, find_item, open_around
from claimbook.cli.printing import say
from claimbook.model.item import Kind
from claimbook.model.spelling import did_you_mean
from claimbook.reading.selection import Selection


@click.command("new")
@click.argument(
    "kind", metavar="KIND", type=click.Choice([*get_args(Kind), "page"], case_sensitive=False)
)
@click.argument("name", metavar="ID")
@click.option("--page", metavar="ID", help="List it on this page.")
@click.option("--like", metavar="ID", help="Start from this item's facts and declarations.")
@click.option("--folder", metavar="DIR", help="Put it in this folder of the library: its category.")
@library_option
def command(
    kind: str, name: str, page: str | None, like: str | None, folder: str | None, root: Path
) -> None:
    """Start an item or a page.

    KIND is page, or the kind of an item: definition, theorem, example...
    """
    with editing(root):
        path = _create(root, kind, normalize("NFC", name), page, like, folder)
    say(f"{path}" + (f", listed on {page}" if page else ""))


def _create(
    root: Path, kind: str, name: str, page: str | None, like: str | None, folder: str | None
) -> Path:
    selection = Selection(root)
    selection.add([name])
    library = open_around(selection, filter(None, (page, like)))
    if kind == "page" and (page or like):
        raise Misuse("--page and --like are for items")
    if page and page not in library.pages:
        selection.add_everything()
        hint = (
            did_you_mean(page, selection.library().pages)
            or f"start it with `claimbook new page {page}`"
        )
        raise Misuse(f"there is no page `{page}`: {hint}")
    model = find_item(library, like) if like else None
    return create(library, kind, name, folder, library.pages.get(page or ""), model)

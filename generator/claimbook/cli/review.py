from pathlib import Path
from typing import get_args

import click

from claimbook.authoring.edits import save
from claimbook.authoring.files import editing
from claimbook.authoring.reviews import review_edits
from claimbook.cli.locating import library_option
from claimbook.cli.options import Misuse, find_item, open_around
from claimbook.cli.printing import say
from claimbook.model.item import Actor, ReviewKind, ReviewVerdict
from claimbook.reading.selection import Selection

# A `lean` review says that Lean was run, so only `claimbook lean` writes one.
_KINDS = [kind for kind in get_args(ReviewKind) if kind != "lean"]


@click.command("review")
@click.argument("ids", nargs=-1, required=True)
@click.option("--kind", type=click.Choice(_KINDS, case_sensitive=False), required=True)
@click.option("--actor", type=click.Choice(get_args(Actor), case_sensitive=False), required=True)
@click.option(
    "--verdict", type=click.Choice(get_args(ReviewVerdict), case_sensitive=False), required=True
)
@click.option("--by", help="Who reviewed.")
@click.option("--note", help="What they said.")
@library_option
def command(ids: tuple[str, ...], root: Path, **said: str | None) -> None:
    """Record a review of these items as they read now."""
    fields = {key: value.strip() for key, value in said.items() if value and value.strip()}
    if not all("".join(value.split()).isprintable() for value in fields.values()):
        raise Misuse("--by and --note can't hold control characters")
    with editing(root):
        library = open_around(Selection(root), ids)
        items = dict.fromkeys(find_item(library, name) for name in ids)
        edits = {item: review_edits(library, item, fields) for item in items}
        save({item.file: each for item, each in edits.items() if each})
    for item, each in edits.items():
        say(f"{item.file.path}: review {'recorded' if each else 'already there'}")

from pathlib import Path

import click
import msgspec

from claimbook.checking.reviews import judged_reviews
from claimbook.cli.locating import library_option
from claimbook.cli.options import find_item, open_library
from claimbook.cli.printing import counted, say
from claimbook.model.graph import reach


@click.command("impact")
@click.argument("name", metavar="ID")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@library_option
def command(name: str, form: str, root: Path) -> None:
    """List what rests on an item, directly or through others."""
    library = open_library(root)
    item = find_item(library, name)
    through = {user: via for user, via in reach(item, library.used_by).items() if user is not item}
    if form == "json":
        users = [{"id": user.id, "via": via.id} for user, via in through.items()]
        click.echo(msgspec.json.encode({"id": item.id, "users": users}))
        return
    direct = [user for user, via in through.items() if via is item]
    lines = [
        f"{user.id}" + ("" if via is item else f"  (through {via.id})")
        for user, via in through.items()
    ]
    reviews = (review for user in (item, *direct) for review in judged_reviews(user, library))
    current = sum(review.state == "current" for review in reviews)
    lines.append(
        f"Resting on {item.id}: {counted(len(through), 'item')}, {len(direct):,} directly."
    )
    if current:
        lines.append(f"Changing its statement would make {counted(current, 'review')} stale.")
    say("\n".join(lines))

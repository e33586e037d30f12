from pathlib import Path
from unicodedata import normalize

import click

from claimbook.authoring.rename import rename
from claimbook.cli.options import find_item, library_option, open_around
from claimbook.cli.printing import counted, say
from claimbook.reading.selection import Selection


@click.command("rename")
@click.argument("old")
@click.argument("new")
@library_option
def command(old: str, new: str, root: Path) -> None:
    """Give an item or page a new id, and update all that names it.

    An item keeps its old id as an alias, so old addresses redirect.
    """
    old, new = normalize("NFC", old), normalize("NFC", new)
    selection = Selection(root)
    selection.add([new])
    # `old` may be an alias, and it is the id that changes.
    for name in (old, *(item.id for item in selection.add([old]))):
        selection.add_mentions_of(name)
    library = open_around(selection, [old])
    document = library.pages.get(old) or find_item(library, old)
    moved, *others = rename(library, document, new)
    say(f"{document.file.path} is now {moved}; {counted(len(others), 'other file')} updated")
    if document.id in library.pages:
        say("A page has no aliases: its old address will not redirect.")
    for name in sorted(library.unreadable):
        say(f"{name} can't be read, so it was left as it is")

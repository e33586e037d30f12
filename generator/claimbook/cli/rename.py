from pathlib import Path
from unicodedata import normalize

import click

from claimbook.authoring.files import editing
from claimbook.authoring.rename import rename
from claimbook.cli.locating import library_option
from claimbook.cli.options import find_item, open_around
from claimbook.cli.printing import counted, say
from claimbook.model.item import Document
from claimbook.model.library import Library
from claimbook.reading.selection import Selection


@click.command("rename")
@click.argument("old")
@click.argument("new")
@library_option
def command(old: str, new: str, root: Path) -> None:
    """Give an item or page a new id, and update all that names it.

    The old id stays as an alias, so old addresses redirect.
    """
    old, new = normalize("NFC", old), normalize("NFC", new)
    with editing(root):
        selection = Selection(root)
        selection.add([old, new])
        # `old` may be an alias, and it is the id that changes.
        found = _named(selection.library(), old)
        for name in {old, found.id if found else old}:
            selection.add_mentions_of(name)
        library = selection.library() if found else open_around(selection, [old])
        document = _named(library, old) or find_item(library, old)
        renamed = rename(library, document, old, new)
    updated = counted(len(renamed.edits) - 1, "other file")
    say(f"{document.file.path} is now {renamed.path}; {updated} updated")
    for at in renamed.left:
        say(f"{at.file}:{at.line}: still links by the old id, as a YAML anchor shares this value")
    for name in sorted(library.unreadable):
        say(f"{name} can't be read, so it was left as it is")


def _named(library: Library, name: str) -> Document | None:
    return library.target(name) or library.page_aliases.get(name)

"""Which ids a new or renamed file may take."""

from claimbook.authoring.files import CannotEdit
from claimbook.model.item import Document, can_be_id
from claimbook.model.library import Library
from claimbook.reading.document import SPECIAL_FILES


def require_free_id(library: Library, name: str, unless: Document | None = None) -> None:
    """Refuses an id that is unfit, or that anything but `unless` has in any letter case."""
    if not can_be_id(name) or name in SPECIAL_FILES or any(sign in name for sign in '[]|$,:*?"<>'):
        raise CannotEdit(
            f"`{name}` can't be an id: it must be fit for the name of a file and for a [[link]]"
        )
    for taken in (*library.item_names, *library.pages, *library.page_aliases, *library.unreadable):
        holder = library.target(taken) or library.page_aliases.get(taken)
        if taken.casefold() == name.casefold() and (holder is None or holder is not unless):
            raise CannotEdit(
                f"`{name}` is taken by {holder.file.path if holder else 'another file'}"
            )

"""The files of a library's folder, followed through saves and unsaved edits."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from claimbook.reading.folder import (
    ENDINGS,
    StoredFile,
    is_hidden,
    parse_together,
    stored_file,
    stored_files,
    unsaved_file,
)


class Change(NamedTuple):
    before: StoredFile | None
    after: StoredFile | None


def place_of(path: Path | str) -> str:
    """The absolute path, which names a file in one way however its path was written."""
    return os.path.abspath(path)  # noqa: PTH100 (a link keeps its own name)


class FollowedFolder:
    def __init__(self, root: Path) -> None:
        self._root, self._top = root, Path(place_of(root))
        self.files: dict[str, StoredFile] = {}
        """By place, in the order of their paths. Items and pages are entries of the index."""
        self.unsaved: dict[str, bytes] = {}
        """An editor's text for each place. It wins over what is on the disk."""
        self._links: list[str] = []
        self._folders: set[str] = set()

    def place_of(self, path: Path) -> str:
        """If the folder is reached through a link, watchers and editors may give real paths."""
        place = Path(place_of(path))
        if not place.is_relative_to(self._top):
            real = os.path.realpath(self._top)
            if place.is_relative_to(real):
                place = self._top / place.relative_to(real)
        return str(place)

    def holds(self, place: str) -> bool:
        """Whether a file there would be one of the library's."""
        path = Path(place)
        if not (path.is_relative_to(self._top) and place.lower().endswith(ENDINGS)):
            return False
        return not any(map(is_hidden, path.relative_to(self._top).parts))

    def refresh(self, places: Iterable[str] | None) -> list[Change]:
        """Reads these files again. It looks at the whole folder only if some came or went."""
        found = None if places is None else self._found_at([*places, *self._links])
        files = self._found_anywhere() if found is None else found
        changes = {place: Change(self.files.get(place), file) for place, file in files.items()}
        for place, file in files.items():
            if (before := self.files.get(place)) and file.has_content_of(before):
                file.parsed = before.parsed
                del changes[place]
        parse_together([files[place] for place in changes], as_index=True)
        if found is not None:
            self.files.update(found)
            return list(changes.values())
        gone = [Change(file, None) for place, file in self.files.items() if place not in files]
        self.files = files
        return [*changes.values(), *gone]

    def _found_at(self, places: Iterable[str]) -> dict[str, StoredFile] | None:
        """The files at these places, or None if any may have come or gone."""
        found = {}
        for place in places:
            known = self.files.get(place)
            if known and place in self.unsaved:
                found[place] = self._unsaved_at(place)
            elif known and _is_still_there(known, Path(place)):
                found[place] = stored_file(Path(place), known.path, known.folder, self._root)
                if found[place].is_link != known.is_link:
                    return None
            elif known or self.holds(place) or place in self._folders or Path(place).is_dir():
                return None
        return found

    def _found_anywhere(self) -> dict[str, StoredFile]:
        root = self._root
        files = {place_of(f.path): f for f in (stored_files(root) if root.is_dir() else ())}
        self._links = [place for place, file in files.items() if file.is_link and self.holds(place)]
        folders = {self._top / folder for folder in {file.folder for file in files.values()}}
        self._folders = {str(up) for folder in folders for up in (folder, *folder.parents)}
        unsaved = [place for place in self.unsaved if self.holds(place)]
        files |= {place: self._unsaved_at(place) for place in unsaved}
        if not unsaved:
            return files
        return dict(sorted(files.items(), key=lambda entry: entry[1].path.split("/")))

    def _unsaved_at(self, place: str) -> StoredFile:
        path = Path(place).relative_to(self._top)
        return unsaved_file(self._root / path, "/".join(path.parts[:-1]), self.unsaved[place])


def _is_still_there(known: StoredFile, path: Path) -> bool:
    """A link is one of the library's files even while it leads nowhere."""
    if known.is_link:
        return path.name.lower().endswith(ENDINGS) and path.is_symlink()
    return not known.refusal and path.is_file()

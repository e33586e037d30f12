"""Waiting for a preview's sources to change."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import watchfiles

from claimbook.publishing.preview import Preview

# In milliseconds: the quiet that ends a save, and how often all else is looked at.
_QUIET = 15
_TICK = 250


def changes(preview: Preview) -> Iterator[list[Path] | None]:
    """Yields the paths that may have changed, for ever. None stands for any."""
    while True:
        # The library's folder may be gone for a while, as when Git switches branches.
        with suppress(OSError):
            yield from _until_replaced(preview)
        time.sleep(_TICK / 1000)
        if preview.setup_changed():
            yield None


def _until_replaced(preview: Preview) -> Iterator[list[Path] | None]:
    watched = _identity(preview.root)
    batches = watchfiles.watch(
        preview.root,
        watch_filter=None,
        step=_QUIET,
        rust_timeout=_TICK,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    with closing(batches):
        for index, batch in enumerate(batches):
            # A save may have come just before the watching began.
            if index == 0:
                yield None
            elif batch or preview.setup_changed():
                yield _paths(batch)
            # A new folder may even be given the inode of the one that was deleted.
            is_deleted = (watchfiles.Change.deleted, str(preview.root.absolute())) in batch
            if is_deleted or _identity(preview.root) != watched:
                return


def _paths(batch: set[tuple[watchfiles.Change, str]]) -> list[Path]:
    """Leaves out modified folders, which some systems report whenever a file in one changes."""
    modified = watchfiles.Change.modified
    return [Path(path) for change, path in batch if change != modified or not Path(path).is_dir()]


def _identity(folder: Path) -> tuple[Path, int]:
    return folder.resolve(), folder.stat().st_ino

"""Waiting for a preview's sources to change."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import watchfiles

from claimbook.publishing.preview import Preview
from claimbook.publishing.project import CONFIG_FILES

# In milliseconds: the quiet that ends a save, and how often the places themselves are looked at.
_QUIET = 15
_TICK = 300


def changes(preview: Preview) -> Iterator[bool]:
    """Yields when something may have changed: whether it lies outside the library."""
    known = _places(preview)
    while True:
        library = preview.root.resolve()
        folders = [path for path, state in known.items() if state and path.is_dir()]
        batches = watchfiles.watch(
            *folders,
            watch_filter=None,
            step=_QUIET,
            rust_timeout=_TICK,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        with closing(batches):
            for index, batch in enumerate(batches):
                places, known = known, _places(preview)
                if places != known:
                    yield True
                    break
                paths = [Path(path) for _, path in batch if not _is_an_editors(Path(path).name)]
                # A save may have come just before the watching began.
                if paths or index == 0:
                    yield any(not path.is_relative_to(library) for path in paths)


def _places(preview: Preview) -> dict[Path, tuple[int, int] | None]:
    """A watch on a file or folder does not see it appear, or be replaced. Its state does."""
    config = preview.project.config
    named = map(Path, filter(None, [config.theme.custom_dir, *config.watch]))
    paths = [preview.root, preview.project.docs, *CONFIG_FILES, *named]
    return {path.resolve(): _state(path) for path in paths}


def _state(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, 0 if path.is_dir() else status.st_mtime_ns


def _is_an_editors(name: str) -> bool:
    return name.startswith((".", "#")) or name.endswith("~")

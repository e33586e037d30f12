"""Changes that other programs make to a project's files. Not every editor reports them."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from pathlib import Path

import watchfiles

from claimbook.documents.site_settings import SiteSettings
from claimbook.lsp.projects import Layout

_TICK_MS = 500


async def changes(layout: Layout) -> AsyncIterator[set[Path] | None]:
    """Yields each set of paths that changed, or None when any file may have. It never ends."""
    while True:
        folders = [layout.root]
        if layout.config.exists() or layout.root.is_dir():
            folders.append(SiteSettings(layout.config).docs)
        before = _stamps(layout, folders)
        # A folder may be gone for a while, as when Git switches branches.
        with suppress(OSError):
            async with aclosing(_batches([f for f in folders if f.is_dir()])) as batches:
                is_first = True
                async for batch in batches:
                    if _stamps(layout, folders) != before or not batch.isdisjoint(folders):
                        break
                    # A save may have come just before the watching began.
                    if batch or is_first:
                        yield None if is_first else batch
                    is_first = False
        await asyncio.sleep(_TICK_MS / 1000)


def _stamps(layout: Layout, folders: list[Path]) -> list[int | None]:
    """A value that changes with the site's settings, or if a folder comes, goes or is replaced."""
    config = layout.config.stat().st_mtime_ns if layout.config.exists() else None
    return [config, *(folder.stat().st_ino if folder.is_dir() else None for folder in folders)]


async def _batches(folders: list[Path]) -> AsyncGenerator[set[Path], None]:
    """Yields the paths that changed, and an empty set at each tick in which none did."""
    while not folders:
        await asyncio.sleep(_TICK_MS / 1000)
        yield set()
    watch = watchfiles.awatch(
        *folders,
        watch_filter=None,
        rust_timeout=_TICK_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    async with aclosing(watch):
        async for batch in watch:
            yield {Path(path) for _, path in batch}

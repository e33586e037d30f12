"""A library together with the hand-written pages of its site."""

import os
from pathlib import Path

from claimbook.documents.collection import id_of, read_documents
from claimbook.documents.pages import page_paths
from claimbook.model.library import Library
from claimbook.reading.library import NoLibrary, has_library, load, settings_only, with_documents


def load_site(
    root: Path, config: Path, previous: Library | None = None, *, parallel: bool = False
) -> Library:
    """A site may have no library. One that names a library, or has begun one, needs items."""
    pages = page_paths(config)
    try:
        library = load(root, previous, parallel=parallel)
    except NoLibrary:
        is_usual = os.path.relpath(root, config.parent) == "items"
        if not (pages and is_usual and config.exists()) or has_library(root):
            raise
        library = settings_only(root)
    if not pages:
        return library
    ids = {id_of(path, root) for path in pages}
    earlier = previous.documents if previous else {}
    return with_documents(library, read_documents(pages, root, ids, earlier))

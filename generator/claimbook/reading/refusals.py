"""Why a file of the library is not read. Items, pictures and the bibliography share these."""

import os
from pathlib import Path

LEADS_OUTSIDE = "this link leads out of the library, and is not followed"


def leads_outside(path: "os.PathLike[str]", root: Path) -> bool:
    """Whether the path, with its links followed, ends outside the library's folder."""
    return not Path(os.path.realpath(path)).is_relative_to(root.resolve())


def too_large(limit: int) -> str:
    return f"the file is larger than {limit:,} bytes"


def cannot_read(error: OSError) -> str:
    return f"the file can't be read: {error.strerror}"

"""A lock on a folder that may not exist yet, or that is about to be replaced."""

import os
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

from filelock import BaseFileLock, FileLock


def lock_for(folder: Path) -> BaseFileLock:
    # A lock file can't be safely removed, so it is kept out of the user's project.
    user = os.getuid() if sys.platform != "win32" else ""
    name = sha256(os.fsencode(f"{user}:{folder.resolve()}")).hexdigest()[:20]
    return FileLock(Path(tempfile.gettempdir(), f"claimbook-{name}.lock"))

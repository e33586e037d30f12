import os
import shutil

import pytest


@pytest.fixture
def tex():
    """Without TeX the test is skipped, except in CI."""
    missing = [name for name in ("pdflatex", "dvisvgm", "pdftotext") if not shutil.which(name)]
    if missing and os.environ.get("CLAIMBOOK_REQUIRE_TOOLS") != "1":
        pytest.skip(f"{missing[0]} is not on PATH")

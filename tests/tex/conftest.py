import os
import shutil

import pytest


@pytest.fixture(scope="session")
def tex():
    """Without TeX the test is skipped, except in CI."""
    programs = ("pdflatex", "dvisvgm", "pdftotext", "rsvg-convert")
    missing = [name for name in programs if not shutil.which(name)]
    if missing and os.environ.get("CLAIMBOOK_REQUIRE_TOOLS") != "1":
        pytest.skip(f"{missing[0]} is not on PATH")

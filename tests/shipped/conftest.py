import pytest

import claimbook
from shipped.changes import LIBRARY


@pytest.fixture(scope="session")
def report():
    return claimbook.check(LIBRARY)

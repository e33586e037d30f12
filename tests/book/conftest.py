import pytest


@pytest.fixture
def book(project):
    """tests/libraries/book, which has one of everything that a book needs."""
    return project.copy("book")

"""`_references.bib`. A library without one never imports the parser."""

import os
from functools import lru_cache
from pathlib import Path

from claimbook.model.bibliography import BIBLIOGRAPHY, NO_BIBLIOGRAPHY, Bibliography
from claimbook.model.finding import Finding
from claimbook.model.source import Position, SourceFile
from claimbook.reading.refusals import LEADS_OUTSIDE, cannot_read, leads_outside, too_large

MAX_BIBLIOGRAPHY_BYTES = 20_000_000


def read_bibliography(root: Path) -> Bibliography:
    """Returns the same object for as long as the file is unchanged."""
    path = root / BIBLIOGRAPHY
    if not os.path.lexists(path):
        return NO_BIBLIOGRAPHY
    rule = "file-unreadable"
    try:
        if leads_outside(path, root):
            message = LEADS_OUTSIDE
        elif not path.is_file():
            message = "this is not a file that can be read"
        elif path.stat().st_size > MAX_BIBLIOGRAPHY_BYTES:
            rule, message = "file-limit", too_large(MAX_BIBLIOGRAPHY_BYTES)
        else:
            return parsed(path.as_posix(), path.read_bytes())
    except OSError as error:
        message = cannot_read(error)
    return _refused(Finding(rule, Position(path.as_posix()), message))


@lru_cache(maxsize=1)
def _refused(finding: Finding) -> Bibliography:
    return Bibliography(SourceFile(finding.position.file, ""), findings=(finding,))


@lru_cache(maxsize=1)
def parsed(path: str, data: bytes) -> Bibliography:
    from claimbook.reading.bibliography.entries import parse

    return parse(SourceFile(path, decoded(data)))


def decoded(data: bytes) -> str:
    """Older reference managers save in the code page of Windows."""
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")

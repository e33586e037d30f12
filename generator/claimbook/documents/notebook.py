"""The Markdown cells of a Jupyter notebook, with the place of each character in its JSON."""

import json
import re
from json import scanner
from typing import Any

from claimbook.documents.drafts import Draft, joined
from claimbook.model.finding import Finding
from claimbook.model.source import SourceFile
from claimbook.reading.folder import MAX_FILE_BYTES
from claimbook.reading.yaml_file import Unreadable

_IS_MARKDOWN = {"markdown": True, "code": False, "raw": False}
_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.", re.DOTALL)


class _String(str):
    """A JSON string, with the place in the file of what stands between its quotes."""

    start: int
    end: int


def markdown_cells(file: SourceFile) -> list[Draft]:
    """Raises `Unreadable`."""
    try:
        cells = _decoded(file.text)["cells"]
        sources = [cell["source"] for cell in cells if _IS_MARKDOWN[cell["cell_type"]]]
        strings = [[source] if isinstance(source, _String) else source for source in sources]
        if sum(len(line) for lines in strings for line in lines) <= MAX_FILE_BYTES:
            return [joined(_draft(line, file) for line in lines) for lines in strings]
        rule, at = "file-limit", 0
        message = f"its Markdown is longer than {MAX_FILE_BYTES:,} characters"
    except json.JSONDecodeError as error:
        rule, at, message = "file-unreadable", error.pos, f"this is not JSON: {error.msg}"
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):
        rule, at, message = "file-unreadable", 0, "this is not a notebook in Jupyter's format 4"
    raise Unreadable(Finding(rule, file.position(at), message))


def _decoded(text: str) -> Any:
    decoder: Any = json.JSONDecoder()
    read_string = decoder.parse_string

    def placed(text: str, start: int, strict: bool) -> tuple[_String, int]:
        value, end = read_string(text, start, strict)
        string = _String(value)
        string.start, string.end = start, end - 1
        return string, end

    # Only the scanner that is written in Python asks the decoder for its strings.
    decoder.parse_string = placed
    decoder.scan_once = scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return decoder.decode(text)


def _draft(string: _String, file: SourceFile) -> Draft:
    typed = _CHARACTER.finditer(file.text, string.start, string.end)
    return Draft(re.sub("[\ud800-\udfff]", "\ufffd", string), [each.start() for each in typed])

"""Stand-ins for what must pass through the conversion of prose untouched.

Each is a number between two private-use characters, which no parser or escaping will alter.
"""

import re


class Sign:
    def __init__(self, opener: str, closer: str) -> None:
        self._opener, self._closer = opener, closer
        self.pattern = re.compile(f"{opener}([0-9a-f]+){closer}")

    def of(self, content: int | str) -> str:
        return f"{self._opener}{content}{self._closer}"


FORMULA = Sign("\ue000", "\ue001")
"""Holds an index into `Source.formulas`."""
REFERENCE = Sign("\ue002", "\ue003")
"""Holds an index into `Writer.references`."""
HIDDEN = Sign("\ue004", "\ue005")
"""Holds marks or other markup of ours, in hexadecimal."""


def without_signs(text: str) -> str:
    """For the document's own text, in which these characters must not be taken for signs."""
    return re.sub("[\ue000-\ue005]", "\ufffd", text)

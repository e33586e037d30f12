"""Where Markdown sees blocks of code. It depends on lists and quotes, so the parser is asked."""

import re

from claimbook.reading.markdown import events
from claimbook.reading.marks import LOOKS_LIKE_MARK

_MAY_BE_INDENTED = re.compile(r"\n[ \t]*\n(?: {4}| *\t)")
_MARKED_FENCE = re.compile(rf"(?:(?<=```)|(?<=~~~)){LOOKS_LIKE_MARK.pattern}.*")
_MATH_FENCE = re.compile(
    r"(?:`{3,}|~{3,})[ \t]*math[ \t]*(?=\n)(.*?)(?:\n[ \t>]*+(?:`{3,}|~{3,})|\Z)", re.DOTALL
)


def math_fence(value: str, start: int, end: int) -> re.Match[str] | None:
    """If the block is a `math` fence, the fence with its LaTeX as the first group."""
    return _MATH_FENCE.match(value, start, end - value.endswith("\n", start, end))


def code_blocks(value: str) -> list[tuple[int, int]]:
    """The range of each."""
    may_have_fence = ("`" in value and "```" in value) or ("~" in value and "~~~" in value)
    if not (may_have_fence or value.startswith(("    ", "\t")) or _MAY_BE_INDENTED.search(value)):
        return []
    if "math" in value:  # A fence that has marks after it is closed all the same.
        value = _MARKED_FENCE.sub(lambda marks: " " * len(marks[0]), value)
    # Raw HTML is shown as text, so it must not hide a fence from the parser.
    found = events(value.replace("<", "x"))
    return [(start, end) for name, _, start, end in found if name == "CodeBlock"]

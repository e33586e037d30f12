"""TeX outside any formula, which readers would see as it was typed."""

import re
from typing import NamedTuple

# The option of `\sqrt[3]{x}` goes with its command, or it would be read as a phrase with a mark.
_COMMAND = re.compile(
    r"(?P<typed>\\(?:(?P<side>begin|end)\s*\{(?P<name>[A-Za-z]+\*?)\}|(?P<word>[A-Za-z]+)))"
    r"(?:\[[^\[\]$`\n]{0,40}\](?=\{))?"
)
_IN_A_PATH = re.compile(r"(?:(?<!\w)[A-Za-z]:|(?<!\S)\.\.?)(?:\\[\w.-]+)*\Z")
_LONGEST_PATH = 260
_LONGEST_ENVIRONMENT = 10_000


class RawTex(NamedTuple):
    end: int
    reach: int
    """The end of the environment that it begins, or else its own end."""
    message: str


def raw_tex(value: str, start: int) -> RawTex | None:
    """The command at this backslash. Markdown escapes only signs, so a letter must follow."""
    found = _COMMAND.match(value, start)
    if not found or _is_ordinary_writing(found):
        return None
    typed, end = found["typed"], found.end()
    if found["side"] != "begin":
        return RawTex(end, end, f"`{typed}` is outside any formula, so it is shown as typed")
    closer = rf"\end{{{found['name']}}}"
    closed_at = value.find(closer, end, end + _LONGEST_ENVIRONMENT)
    if closed_at < 0:
        return RawTex(end, end, f"`{typed}` is never closed, so it is shown as typed")
    message = f"the environment `{found['name']}` is outside any formula, so it is shown as typed"
    return RawTex(end, closed_at + len(closer), message)


def _is_ordinary_writing(found: re.Match[str]) -> bool:
    r"""A set difference such as `A\B`, or a path such as `C:\Users`."""
    value, start = found.string, found.start()
    if (
        len(found["word"] or "") == 1
        and found["word"].isupper()
        and value[start - 1 : start].isalnum()
    ):
        return True
    return _IN_A_PATH.search(value, max(0, start - _LONGEST_PATH), start) is not None

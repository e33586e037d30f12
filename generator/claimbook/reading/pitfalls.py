"""Two ways in which valid YAML silently changes mathematics."""

import re

from yaml import ScalarNode

from claimbook.model.source import SourceFile
from claimbook.reading.shapes import Invalid
from claimbook.reading.yaml_file import USE_A_BLOCK, USE_SINGLE_QUOTES, is_json

_ESCAPE_OR_DELIMITER = re.compile(
    r"\\\\[()\[\]]|\\\\\\\\|\\\\\$|\$\$?|\\(?:[A-Za-z]+|.)", re.DOTALL
)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_NEVER_MEANT = re.compile(r"\\(?:[abefv0]|[rNLP][A-Za-z])")
# `\n` and `\t` are often meant, so in math they count only where they spell a command.
_MEANT_AS_TEX = re.compile(
    r"\\(?:n(?:u|e|eq|eg|i|ot|otin|abla|mid|leq?|geq?|less|gtr|sim|cong|exists|parallel|atural|orm"
    r"|su[bp]set\w*|earrow|warrow|ewline|[lLrR]\w+arrow|olimits)|t[a-z]+|[_PL])"
)
# A line may start with the letter e, i or u, and a tab may indent any word that is not a command.
_LAYOUT = re.compile(
    r"(?<! )\\(?:n[iu](?![A-Za-z])|ne(?![A-Za-z]| ?\d)"
    r"|t(?!(?:o|op|t|r|au|ag|anh?|heta|imes|ilde|frac|binom)(?![a-z])|ext|riangle|here))"
)
_DOUBLED = re.compile(r"(?<!\\)(?:\\\\)++[A-Za-z]")
_COMMENT = re.compile(r"[ \t]+#([^\r\n]*)")
_DOLLAR = re.compile(r"(?<!\\)\$\$?")


def refuse_eaten_tex(node: ScalarNode, file: SourceFile, *, all_math: bool) -> None:
    r"""In double quotes, `\beta` is a backspace and `eta`."""
    in_math = in_display = False
    for found in _ESCAPE_OR_DELIMITER.finditer(
        file.text, node.start_mark.index, node.end_mark.index
    ):
        typed = found[0]
        if typed in ("$", "$$", r"\\(", r"\\)", r"\\[", r"\\]"):
            in_math, in_display = not in_math, not in_math and typed in ("$$", r"\\[")
        elif _NEVER_MEANT.match(typed) or (
            (in_math or all_math)
            and _MEANT_AS_TEX.fullmatch(typed)
            and not _is_layout(found.start(), node, file, in_display=in_display)
        ):
            message = f"double quotes turn `{typed}` into a control character, not TeX"
            raise Invalid(found.start(), message, USE_SINGLE_QUOTES, "yaml-escape")
    if control := _CONTROL.search(node.value):
        message = (
            f"an escape in these double quotes is the control character U+{ord(control[0]):04X}"
        )
        raise Invalid(node, message, USE_SINGLE_QUOTES, "yaml-escape")


def _is_layout(index: int, node: ScalarNode, file: SourceFile, *, in_display: bool) -> bool:
    r"""Whether this `\ne` is a line break and an `e`, as a program would write them.

    Whoever doubles the backslashes of other commands would have doubled this one too.
    """
    if not _LAYOUT.match(file.text, index):
        return False
    if _DOUBLED.search(file.text, node.start_mark.index, node.end_mark.index):
        return True
    return bool(in_display or _DOUBLED.search(file.text)) and is_json(file)


def refuse_cut_text(node: ScalarNode, file: SourceFile) -> None:
    """Without quotes, ` #` starts a comment: `The size #A is 3` would end at `size`."""
    comment = _COMMENT.match(file.text, node.end_mark.index)
    if not comment:
        return
    inside_formula = len(_DOLLAR.findall(node.value)) % 2 or node.value.count(r"\(") > (
        node.value.count(r"\)")
    )
    if inside_formula or comment[1][:1].strip():
        hint = f"{USE_A_BLOCK}; for a comment, leave a space after `#`"
        message = "YAML reads the rest of this line as a comment, so the text would end here"
        raise Invalid(comment.start(1) - 1, message, hint, "yaml-comment")

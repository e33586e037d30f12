"""math-core pairs up brackets, and each one that it finds unclosed doubles the time it takes.

Which ones those are depends on how it parses the rest. So in a formula with many, each opening
bracket goes into a group of its own, where it looks the same and pairs with nothing.
"""

import re

_MOST_PAIRED = 10
_OPENER = re.compile(
    r"[(\[⌈⌊⌜⌞⎰❲⟅⟦⟨⟪⟬⟮⦃⦅⦇⦉⦋⦍⦏⦑⦓⦕⦗⧘⧚⧼]|\\\{|\\(?:[bB]igg?l|ulcorner|l(?:[aA]ngle|[bB]race|"
    r"[vV]ert|ang|brack|ceil|floor|group|moustache|paren|l(?:angle|bracket|corner|parenthesis)))"
    r"(?![a-zA-Z])"
)
_SIZE = re.compile(r"\\(?:left|right|middle|genfrac|[bB]igg?[lrm]?)")
_TAKES_OPTION = re.compile(r"\\(?:sqrt|cfrac|color|textcolor|x[a-zA-Z]{2,})")


def has_many(latex: str) -> bool:
    if len(latex) <= _MOST_PAIRED:
        return False
    count = latex.count
    if count("(") + count("[") + count("\\") <= _MOST_PAIRED and latex.isascii():
        return False
    return len(_OPENER.findall(latex)) > _MOST_PAIRED


def unpaired(tokens: list[str]) -> list[str]:
    finished: list[str] = []
    previous = ""
    for token in tokens:
        if token.isspace():
            finished.append(token)
            continue
        if _SIZE.fullmatch(previous):
            finished += [token, r"\mspace{0mu}}"] if _OPENER.fullmatch(previous) else [token]
            token = ""
        elif not _OPENER.fullmatch(token) or (token == "[" and _TAKES_OPTION.fullmatch(previous)):
            finished.append(token)
        else:
            finished += [r"\mathopen{", token]
            finished += [] if _SIZE.fullmatch(token) else [r"\mspace{0mu}}"]
        previous = token
    return finished

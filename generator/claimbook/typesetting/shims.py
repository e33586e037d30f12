"""What authors write for LaTeX, KaTeX or MathJax, put the way math-core reads it."""

import re
import unicodedata

from claimbook.latex.rewriting import (
    LatexError,
    Rule,
    Unread,
    join,
    mention_of,
    rewrite,
    template,
    tokenize,
)
from claimbook.latex.spellings import CHARACTERS
from claimbook.typesetting import brackets, environments, tables

# Each replacement, with the commands that it stands for.
_TEMPLATES = {
    "{#2}": r"\raisebox",
    r"\boxed{\text{#1}}": r"\fbox",
    r"\boxed{\text{#2}}": r"\colorbox",
    r"\boxed{\text{#3}}": r"\fcolorbox",
    r"\text{#1}\\": r"\intertext \shortintertext",
    r"{}^{#1}\!/_{#2}": r"\nicefrac \sfrac",
    r"\overset{#1}{\cancel{#2}}": r"\cancelto",
    r"\begin{subarray}{c}#1\end{subarray}": r"\substack",
    r"\begin{gathered}#1\end{gathered}": r"\displaylines",
    r"\mathop{\overline{\mathrm{lim}}}\limits": r"\varlimsup",
    r"\mathop{\underline{\mathrm{lim}}}\limits": r"\varliminf",
    r"\mathop{\underrightarrow{\mathrm{lim}}}\limits": r"\varinjlim",
    r"\mathop{\underleftarrow{\mathrm{lim}}}\limits": r"\varprojlim",
    r"\mathpunct{:}\mkern2mu": r"\colon",
    # math-core's own versions hide their brackets from `brackets.unpaired`.
    r"\mkern10mu(\mathrm{mod}\mkern6mu{#1})": r"\pmod",
    r"\mkern10mu({#1})": r"\pod",
    r"\langle{#1}\rvert": r"\bra",
    r"\lvert{#1}\rangle": r"\ket",
    r"\langle{#1}\rangle": r"\braket",
    r"\{{#1}\}": r"\set",
    r"\left\langle{#1}\right|": r"\Bra",
    r"\left|{#1}\right\rangle": r"\Ket",
    r"\left\langle{#1}\right\rangle": r"\Braket",
    r"\left\{{#1}\right\}": r"\Set",
    r"\text{LaTeX}": r"\LaTeX",
    r"\text{TeX}": r"\TeX",
    "↤": r"\mapsfrom",
    r"\text{√}": r"√ \surd",
    r"\text{∛}": "∛",
    r"\text{∜}": "∜",
    # Plain TeX, and commands that lay out a printed page.
    "": r"\hfil \displaybreak \linebreak \smallskip \medskip \bigskip \noindent \indent \par \/ \@",
    "{#1}": r"\lefteqn \shoveleft \shoveright",
    r"\text{#1}": r"\centerline \leftline \rightline",
    r"\text{#3}": r"\multirow",
    r"{}^{\text{#1}}": r"\textsuperscript",
    r"{}_{\text{#1}}": r"\textsubscript",
    r"\overparen{#1}": r"\overarc",
    r"\begin{aligned}#1\end{aligned}": r"\eqalign",
    r"\begin{matrix}#1\end{matrix}": r"\matrix",
    r"\begin{pmatrix}#1\end{pmatrix}": r"\pmatrix",
    r"\begin{cases}#1\end{cases}": r"\cases",
    r"\qquad": r"\eqno",
    r"\ldots": r"\hdots",
    r"\vert": r"\vline",
    r"\$": r"\textdollar",
    r"\text{¢}": r"\textcent \cent",
    r"\text{€}": r"\euro",
    r"\text{°}": r"\textdegree",
}
_UNKNOWN_CHARACTERS = "·∙∅∠∡∴∵⊤⊥□–’"
_ENVIRONMENTS = {
    "align": "align*",
    "flalign": "align*",
    "flalign*": "align*",
    "alignat": "align*",
    "alignat*": "align*",
    "alignedat": "aligned",
    "split": "aligned",
    "eqnarray": "darray",
    "eqnarray*": "darray",
    "equation": "gathered",
    "equation*": "gathered",
    "displaymath": "gathered",
    "displaymath*": "gathered",
    "gather": "gather*",
    "multline": "multline*",
    "smallmatrix": "matrix",
    **{f"{fence}smallmatrix": f"{fence}matrix" for fence in "pbBvV"},
    **{f"{fence}matrix*": f"{fence}matrix" for fence in ("", *"pbBvV")},
}
_NEGATIONS = {"|": r"\nmid", r"\implies": "⇏", r"\iff": "⇎", r"\exists": r"\nexists"}
_DELIMITERS = {"<": r"\langle", ">": r"\rangle"}
_SIZES = [r"\left", r"\right", r"\middle"] + [
    f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", *"lrm")
]
_TEXT = [r"\text", r"\textrm", r"\textit", r"\textbf", r"\textsf", r"\texttt", r"\textsc", r"\emph"]
_MATH_IN_TEXT = {"$": "$", r"\(": r"\)"}
_PLACEMENT = re.compile("[tbclr]")
_LENGTH = re.compile(r"\s*-?[\d.]+\s*(?:pt|em|ex|mm|cm|in|mu)\s*")
_HEX = re.compile(r"(?:#|(?=.{6}))((?:[0-9a-fA-F]{3}){1,2})")
_NO_WIDTH = re.compile(r"\s*[0.]+\s*[a-z]*\s*")
_FONT_SWITCHES = {r"\bf", r"\it", r"\rm", r"\sf", r"\tt", r"\sl", r"\em", r"\bfseries", r"\itshape"}
# TeX allows these among words, and math-core only outside them.
_AROUND_WORDS = {r"\underline", r"\boxed", r"\phantom", r"\hphantom", r"\vphantom", r"\cancel"}
_AMONG_WORDS = {r"\hspace", r"\textsuperscript", r"\textsubscript", r"\fbox"}


def _drop_argument(tokens: Unread) -> list[str]:
    tokens.argument()
    return []


def _drop_option(tokens: Unread) -> list[str]:
    tokens.option()
    return []


def _drop_setting(tokens: Unread) -> list[str]:
    tokens.argument()
    return _drop_argument(tokens)


def _rule(tokens: Unread) -> list[str]:
    """A blank to fill in, or with no width a strut. Never a bar, which could cover a digit."""
    tokens.option()
    width = tokens.argument()
    tokens.argument()
    if not _NO_WIDTH.fullmatch(join(width)):
        tokens.put_back([r"\underline", "{", r"\hspace", "{", *width, "}", "}"])
    return []


def _box(tokens: Unread) -> list[str]:
    tokens.option()
    tokens.option()
    tokens.put_back([r"\fbox" if tokens.current == r"\framebox" else r"\text"])
    return []


def _root(tokens: Unread) -> list[str]:
    r"""Plain TeX's `\root 3\of x`."""
    index = []
    while tokens and tokens.peek() != r"\of":
        index.append(tokens.read())
    if not tokens.take(r"\of"):
        raise LatexError(r"\root lacks its \of")
    tokens.put_back([r"\sqrt", "[", *index, "]"])
    return []


def _tag(tokens: Unread) -> list[str]:
    before, after = ([], []) if tokens.take("*") else (["("], [")"])
    tokens.put_back([r"\qquad", r"\text", "{", *before, *tokens.argument(), *after, "}"])
    return []


def colour_of(tokens: Unread) -> str:
    """The arguments that name a colour, with one in hex written as xcolor has it."""
    model, name = join(tokens.option()), join(tokens.argument()).strip()
    if digits := _HEX.fullmatch(name):
        model, name = "HTML", "".join(each * (6 // len(digits[1])) for each in digits[1]).upper()
    elif name.startswith("#"):
        raise LatexError(f"a color in hex has 3 or 6 digits, which `{name}` has not")
    return f"[{model}]{{{name}}}" if model else f"{{{name}}}"


def _colour(tokens: Unread) -> list[str]:
    has_argument = tokens.current == r"\textcolor"
    switch = r"\color" + colour_of(tokens)
    if not has_argument:
        return [switch]
    tokens.put_back([*tokens.argument(), "}"])
    return ["{", switch]


def _starred(tokens: Unread) -> list[str]:
    """Keeps a star that does belong to its command."""
    command = tokens.current
    return [command + "*" if tokens.take("*") and command != r"\hspace" else command]


def _mathop(tokens: Unread) -> list[str]:
    operator = tokens.argument()
    tokens.skip_space()
    limits = tokens.take(r"\limits")
    tokens.take(r"\nolimits")
    tokens.skip_space()
    if limits and tokens.take("_"):
        operator = [r"\underset", "{", *tokens.argument(), "}", "{", *operator, "}"]
    tokens.put_back(["{", *operator, "}"])
    return [r"\mathop"]


def _negation(tokens: Unread) -> list[str]:
    negated = tokens.argument()
    if whole := _NEGATIONS.get(join(negated)):
        return tokenize(whole)
    tokens.put_back(negated)
    return [r"\not"]


def _sized(tokens: Unread) -> list[str]:
    tokens.skip_space()
    size = tokens.current
    return [size, _DELIMITERS[tokens.read()]] if tokens.peek() in _DELIMITERS else [size]


def _text(tokens: Unread) -> list[str]:
    """Finishes the words up to the first formula among them, and puts the rest back."""
    command = tokens.current
    words = tokens.argument()
    finished = [command, "{"]
    depth = 0
    for index, token in enumerate(words):
        closer = _MATH_IN_TEXT.get(token)
        if closer and depth == 0 and closer in words[index + 1 :]:
            end = words.index(closer, index + 1)
            rest = [command, "{", *words[end + 1 :], "}"]
            tokens.put_back(["{", *words[index + 1 : end], "}", *rest])
            break
        if depth == 0 and (token in _AROUND_WORDS or token in _AMONG_WORDS):
            after = Unread(join(words[index + 1 :]))
            after.take("*")
            inner = ["{", *after.argument(), "}"]
            if token in _AROUND_WORDS:
                inner = ["{", command, *inner, "}"]
            tokens.put_back(
                [token, *inner, command, "{", *tokenize(after.upcoming(len(words))), "}"]
            )
            break
        if token in _FONT_SWITCHES:
            continue
        depth += (token == "{") - (token == "}")
        # math-core would swallow the space after an escaped sign.
        after_sign = token.isspace() and finished[-1] in (r"\%", r"\&", r"\#", r"\$", r"\_")
        finished.append("\\ " if after_sign else token)
    # The words become one token, so that later passes leave them alone.
    return [join([*finished, "}"])]


def _environment(tokens: Unread) -> list[str]:
    command = tokens.current
    name = join(tokens.argument()).strip()
    if command == r"\begin" and (rewritten := environments.REWRITTEN.get(name)):
        tokens.put_back(tokenize(rewritten(name, environments.body_of(tokens, name))))
        return []
    finished = [command, f"{{{_ENVIRONMENTS.get(name, name)}}}"]
    if command == r"\end":
        return finished
    if name in ("aligned", "alignedat", "gathered", "array") or name.endswith("matrix*"):
        _drop_option_if(tokens, _PLACEMENT)
    if name.startswith(("alignat", "alignedat")):
        tokens.argument()
    elif name.startswith("eqnarray"):
        finished.append("{rcl}")
    elif name == "array":
        finished.append(f"{{{tables.plain_columns(join(tokens.argument()))}}}")
    return finished


def _drop_option_if(tokens: Unread, pattern: re.Pattern[str]) -> None:
    """Square brackets that hold anything else are mathematics."""
    ahead = tokens.upcoming(16)
    option, bracket, _ = ahead[1:].partition("]")
    if ahead[:1] == "[" and bracket and pattern.fullmatch(option):
        tokens.option()


def _new_row(tokens: Unread) -> list[str]:
    _drop_option_if(tokens, _LENGTH)
    tokens.skip_space()
    return [] if tokens.peek() in ("", r"\end") else [r"\\"]


RULES: dict[str, Rule] = {
    **{name: template(latex) for latex, names in _TEMPLATES.items() for name in names.split()},
    **tables.RULES,
    **{character: template(CHARACTERS[character]) for character in _UNKNOWN_CHARACTERS},
    **dict.fromkeys((r"\label", r"\vspace"), _drop_argument),
    **dict.fromkeys((r"\leftroot", r"\uproot"), _drop_argument),
    **dict.fromkeys((r"\framebox", r"\makebox"), _box),
    r"\setlength": _drop_setting,
    r"\rule": _rule,
    r"\root": _root,
    **dict.fromkeys((r"\operatorname", r"\hspace"), _starred),
    **dict.fromkeys((r"\begin", r"\end"), _environment),
    **dict.fromkeys(_SIZES, _sized),
    **dict.fromkeys(_TEXT, _text),
    **dict.fromkeys((r"\color", r"\textcolor"), _colour),
    r"\smash": _drop_option,
    r"\tag": _tag,
    r"\mathop": _mathop,
    r"\not": _negation,
    r"\\": _new_row,
}
# These rules change nothing unless the formula also has one of the signs that are looked for.
_RARELY_NEEDED = {r"\operatorname", *_SIZES, *_TEXT}
_NEEDED = re.compile(
    mention_of(RULES.keys() - _RARELY_NEEDED | _FONT_SWITCHES | _AROUND_WORDS)
    + r"|\\[\\\t\r\n(%&#_/@]|\\(?:left|right|middle|[bB]igg?[lrm]?)\s*[<>]"
)
_ODD_SPACE = re.compile(r"[^\S ]")
_SCRIPTS = re.compile("[⁰¹²³⁴-⁾ⁿⁱ]+|[₀-₎ₐ-ₜᵢ-ᵥⱼ]+")


def for_math_core(latex: str) -> str:
    unusual = "$" in latex or "*" in latex or not latex.isascii()
    if not (unusual or _NEEDED.search(latex) or brackets.has_many(latex)):
        return latex
    rules = RULES if latex.isascii() else {**RULES, **_script_rules(latex)}
    tokens = in_rows(rewrite(_ODD_SPACE.sub(" ", latex), rules))
    latex = join(tokens)
    return join(brackets.unpaired(tokens)) if brackets.has_many(latex) else latex


def _script_rules(latex: str) -> dict[str, Rule]:
    return dict.fromkeys("".join(_SCRIPTS.findall(latex)), _script)


def _script(tokens: Unread) -> list[str]:
    """`x²` is `x^{2}`."""
    run = tokens.current
    while tokens and _SCRIPTS.fullmatch(run + tokens.peek()):
        run += tokens.read()
    sign = "^" if unicodedata.decomposition(run[0]).startswith("<super>") else "_"
    return [sign, "{", *unicodedata.normalize("NFKC", run), "}"]


def in_rows(tokens: list[str]) -> list[str]:
    r"""Puts loose rows into a table. math-core ignores them, and would show `2\\3` as 23."""
    enclosing: list[str] = []
    outermost = set()
    for index, token in enumerate(tokens):
        if token in ("{", r"\begin", r"\left"):
            enclosing.append(token)
        elif token in ("}", r"\end", r"\right"):
            del enclosing[-1:]
        elif not enclosing:
            outermost.add(token)
        elif token == r"\\" and enclosing[-1] != r"\begin":
            tokens[index] = r"\quad"
    if r"\\" not in outermost:
        return tokens
    name = "{aligned}" if "&" in outermost else "{gathered}"
    return [r"\begin", name, *tokens, r"\end", name]

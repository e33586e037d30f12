"""Every table of other ways to write a thing."""

import re

from claimbook.latex.rewriting import mention_of

SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
"""Words that multiply by a power of ten."""


def _by_alias(spellings: dict[str, str]) -> dict[str, str]:
    return {alias: usual for usual, aliases in spellings.items() for alias in aliases.split()}


SYNONYMS = _by_alias(
    {
        "": r"\allowbreak \nobreak \nonumber \notag \protect \boldmath \centering \qedhere "
        r"\tiny \scriptsize \footnotesize \small \normalsize \large \Large \LARGE \huge \Huge "
        r"\ensuremath \vcenter \mathnormal \mathclap \mathllap \mathrlap",
        r"\hspace{1em}": r"\hfill",
        r"\text": r"\hbox \mbox \textnormal \textup \textmd \clap \llap \rlap",
        r"\textit": r"\textsl",
        r"\mathbb": r"\mathds \mathbbm",
        r"\boldsymbol": r"\pmb \mathbfit",
        r"\mathsf": r"\mathsfit",
        r"\overline": r"\widebar \overlinesegment",
        r"\cdots": r"\dotsb \dotsi \dotsm",
        r"\ldots": r"\dotsc \dotso \mathellipsis",
        r"\cdot": r"\centerdot \sdot",
        r"\setminus": r"\smallsetminus",
        r"\mid": r"\shortmid",
        r"\nmid": r"\nshortmid",
        r"\parallel": r"\shortparallel",
        r"\frown": r"\smallfrown",
        r"\smile": r"\smallsmile",
        r"\approx": r"\thickapprox",
        r"\sim": r"\thicksim",
        r"\propto": r"\varpropto",
        r"\int": r"\intop \smallint",
        r"\enspace": r"\enskip",
        r"\mathstrut": r"\strut",
        r"\square": r"\qed",
        r"\\": r"\newline \cr",
    }
)
"""Commands that look the same as another, or show nothing. They are replaced before any reading."""

SAME_MEANING = _by_alias(
    {
        r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
        r"\binom": r"\dbinom \tbinom",
        r"\le": r"\leq \leqslant \leqq <=",
        r"\ge": r"\geq \geqslant \geqq >=",
        r"\ne": r"\neq",
        r"\nle": r"\nleq \nleqslant",
        r"\nge": r"\ngeq \ngeqslant",
        "<": r"\lt {<}",
        ">": r"\gt {>}",
        "=": "{=}",
        "+": "{+}",
        "-": "{-}",
        ":=": r"\coloneqq \coloneq \triangleq",
        "=:": r"\eqqcolon",
        ":": r"\colon",
        "|": r"\vert",
        r"\|": r"\Vert",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        "[": r"\lbrack",
        "]": r"\rbrack",
        "*": r"\ast",
        r"\cdot": r"\cdotp",
        r"\dots": r"\ldots \cdots ...",
        r"\emptyset": r"\varnothing",
        r"\setminus": r"\backslash",
        r"\triangle": r"\bigtriangleup",
        r"\subsetneq": r"\varsubsetneq",
        r"\top": r"\intercal",
        r"\quad": r"\qquad",
        r"\to": r"\rightarrow \longrightarrow",
        r"\mapsto": r"\longmapsto",
        r"\implies": r"\Rightarrow \Longrightarrow",
        r"\impliedby": r"\Leftarrow \Longleftarrow",
        r"\iff": r"\Leftrightarrow \Longleftrightarrow \leftrightarrow",
        r"\pmod": r"\pod",
        r"\tilde": r"\widetilde",
        r"\hat": r"\widehat",
        r"\overline": r"\bar",
        r"\mathbf": r"\boldsymbol \bm",
        r"\mathbb": r"\Bbb",
        r"\square": r"\Box \blacksquare",
        "£": r"\pounds",
        "and": r"\land \wedge",
        "or": r"\lor \vee",
        "not": r"\neg \lnot",
        "mod": r"\mod",
    }
)
"""Commands that look different and mean the same. They are merged in tokens, but not in display."""

CHARACTERS = {
    pair[0]: pair[1:]
    for pair in r"""−- –- ×\times ·\cdot ⋅\cdot ∙\cdot ÷\div ∕/ ⁄/ ∗* ≤\le ≥\ge ⩽\le ⩾\ge ≠\ne
    ≈\approx ≡\equiv ≢\not\equiv ≔:= ∈\in ∉\notin ∋\ni ⊂\subset ⊆\subseteq ⊃\supset ⊇\supseteq
    ⊊\subsetneq ⊈\nsubseteq ∪\cup ∩\cap ∖\setminus ∅\emptyset ∞\infty ∣\mid ∤\nmid ‖\| …\dots
    ⋯\dots ∑\sum ∏\prod ∫\int ∂\partial ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil ⟨\langle ⟩\rangle
    ±\pm ∓\mp ¬\neg ∧\land ∨\lor ⇒\implies ⟹\implies ⇐\impliedby ⇔\iff ⟺\iff →\to ↦\mapsto ∀\forall
    ∃\exists ∄\nexists ∼\sim ≅\cong ′' ’' °^\circ ᵀ^\top ℓ\ell µ\mu ϕ\phi φ\varphi ϵ\epsilon
    ε\varepsilon λ\lambda Λ\Lambda ℕ\mathbb{N} ℤ\mathbb{Z} ℚ\mathbb{Q} ℝ\mathbb{R} ℂ\mathbb{C}
    ∠\angle ∡\measuredangle ∴\therefore ∵\because ⊤\top ⊥\bot □\Box""".split()  # noqa: SIM905
}
"""The LaTeX for a character that was typed or pasted as it looks."""

_SYNONYM = re.compile(mention_of(SYNONYMS))
COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)", re.DOTALL)


def without_synonyms(latex: str) -> str:
    return COMMAND.sub(_usual, latex) if _SYNONYM.search(latex) else latex


def _usual(command: re.Match[str]) -> str:
    # A space stands for a command that shows nothing, so that its neighbours don't run together.
    return SYNONYMS.get(command[0], command[0]) or " "

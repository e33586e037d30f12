"""The tokens that more than one part of the grammar needs to know."""

import re
from string import ascii_letters

COMPARISONS = frozenset({"=", r"\ne", "<", ">", r"\le", r"\ge"})
CONGRUENCES = frozenset({r"\equiv", r"\nequiv"})
RELATIONS = COMPARISONS.union(
    CONGRUENCES,
    r""":= =: \approx \nless \ngtr \nle \nge \in \notin \ni \mid \nmid \subset \subseteq \subsetneq
    \supset \supseteq \supsetneq \nsubset \nsubseteq \nsupseteq \sim \nsim \simeq \cong \ncong \to
    \mapsto \leftarrow \gets \ll \gg \prec \preceq \succ \succeq \propto \perp \parallel \asymp
    \lesssim \gtrsim \doteq \models \vdash \hookrightarrow \uparrow \downarrow \approxeq""".split(),  # noqa: SIM905
)
"""All of them end a side. `relations.py` knows which can be decided."""

MATRIX_ENVIRONMENTS = ("pmatrix", "bmatrix", "vmatrix", "matrix", "smallmatrix", "array")
CASE_ENVIRONMENTS = ("cases", "dcases")
_ENVIRONMENTS = (*MATRIX_ENVIRONMENTS, *CASE_ENVIRONMENTS, "Bmatrix", "Vmatrix", "CD")
OPENERS = frozenset({"(", "[", "{", r"\{", r"\langle", r"\lfloor", r"\lceil"}).union(
    rf"\begin{{{name}}}" for name in _ENVIRONMENTS
)
CLOSERS = frozenset({")", "]", "}", r"\}", r"\rangle", r"\rfloor", r"\rceil"}).union(
    rf"\end{{{name}}}" for name in _ENVIRONMENTS
)
DEPTH = dict.fromkeys(OPENERS, 1) | dict.fromkeys(CLOSERS, -1)
MODULI = frozenset({r"\pmod", r"\bmod", "mod"})
INFIX = MODULI | {"+", "-", "/", "*", r"\cdot", r"\times", r"\div", r"\cup", r"\cap", r"\setminus"}
GREEK = frozenset(
    "\\" + name
    for name in """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa
    lambda mu nu xi pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma
    Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell""".split()  # noqa: SIM905
)
LETTERS = GREEK.union(ascii_letters)
ACCENTS = frozenset(
    "\\" + name
    for name in """tilde hat overline vec dot ddot check mathbf mathcal mathbb mathfrak
    mathscr""".split()  # noqa: SIM905
)
STATE_LETTERS = frozenset("xyzij")
"""Where notation could mean a state or something else, these letters are states."""
COUNTING_LETTERS = frozenset("nkmt")
"""And these are numbers."""
NUMBER_SETS = frozenset(rf"\mathbb{{{letter}}}" for letter in "NZQRC")
KNOWN_COMMANDS = frozenset(
    r"""\frac \binom \sqrt \lim \int \sum \prod \bigcup \bigcap \choose \over \substack \boxed
    \underbrace \overbrace \underline \cdot \times \div \bmod \pmod \cup \cap \setminus \triangle
    \dots \infty \emptyset \lvert \rvert \lVert \rVert \top \circ \star \prime \partial
    \iint \iiint \quad \cancel \bcancel \xcancel""".split()  # noqa: SIM905
).union(RELATIONS, OPENERS, CLOSERS, GREEK, ACCENTS)
"""A side with any other command outside its subscripts can't be read, whatever its names mean."""
_STYLED_NUMBER = re.compile(r"\\mathbf\{(?=.*[0-9])(?:[-0-9./{},]|\\frac|\\%)+\}|\\vec\{0\}")


def is_styled_number(name: str) -> bool:
    """A number in bold is still that number, but a bold 1 is often a vector or an indicator."""
    return _STYLED_NUMBER.fullmatch(name) is not None and name != r"\mathbf{1}"


def is_letter(token: str) -> bool:
    return token in LETTERS

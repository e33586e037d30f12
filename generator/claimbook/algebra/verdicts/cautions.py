"""Other things that an author may have meant by a whole link, beyond what its sides show."""

import re
from collections.abc import Callable
from itertools import permutations
from math import gcd, lcm

from flint import fmpq

from claimbook.algebra.errors import Undecided, ambiguous
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.names.declarations import variable_in
from claimbook.algebra.readings import Question, doubt, follow
from claimbook.algebra.statements.context import Strictness
from claimbook.algebra.statements.sides import Side
from claimbook.algebra.tree import notations
from claimbook.algebra.tree.cursor import DIGITS
from claimbook.algebra.tree.nodes import (
    Adjacent,
    Binder,
    Call,
    Chain,
    Grid,
    InBase,
    IntervalOf,
    Name,
    Node,
    Number,
    Parens,
    Remainder,
    children,
    walk,
)
from claimbook.algebra.tree.shapes import (
    as_application,
    as_quotient,
    core,
    is_integer,
    is_literal,
    is_number,
    ungrouped,
    unsigned,
    usual,
    whole_number,
)
from claimbook.algebra.tree.vocabulary import CLOSERS, COMPARISONS, CONGRUENCES, DEPTH
from claimbook.algebra.values.kinds import truth
from claimbook.algebra.values.sets import REPEATS
from claimbook.algebra.verdicts.comparisons import Comparison

Caution = Callable[[Comparison, Place], bool]

_WIDE_SPACE = r"(?:\\[ ;]|~|\\hspace|\\enspace|[\u00a0\u2003])"
_NUMBER_IN_BRACKETS = r"\([0-9.]+\)"
_REFERENCE = re.compile(
    rf"^{_NUMBER_IN_BRACKETS}\s*{_WIDE_SPACE}|{_WIDE_SPACE}\s*{_NUMBER_IN_BRACKETS}$"
)
_OPERATORS = frozenset({r"\cdot", r"\times", r"\div", r"\cup", r"\cap", r"\setminus", r"\bmod"})
_LEGENDRE = "a fraction alone in brackets may be a Legendre symbol"
_ABOUT_SETS = Question(REPEATS.advice)


def set_readings(comparison: Comparison) -> None:
    r"""A link that only shows sets, as `\#\{1,2,2\}=2` does, is about sets and not about data."""
    if r"\{" in comparison.left.texts or r"\{" in comparison.right.texts:
        parts = (part for node in comparison.trees for part in walk(node))
        if not any(map(_uses_members, parts)):
            follow(REPEATS, _ABOUT_SETS)


def _uses_members(node: Node) -> bool:
    match node:
        case Name(name) | Call(name):
            return name not in ("size", "card")
    return isinstance(node, Binder)


def require_definition(comparison: Comparison, place: Place) -> None:
    """`:=` is an equation only for a name that is declared."""
    node = (comparison.left if comparison.relation == ":=" else comparison.right).tree
    head = node and core(node.factors[0] if isinstance(node, Adjacent) else node)
    if not isinstance(head, Name) or not place.home.meanings(head.base):
        raise Undecided("definition", ":= defines its left side, which is not declared")


def require_assertion(comparison: Comparison, holds: bool, place: Place, is_marked: bool) -> None:
    """Raises if the formula does not claim what was found."""
    if context := comparison.context:
        names = (name for side in comparison.sides for name in side.names if name != r"\pi")
        allowed = Strictness.HEDGED if any(names) else Strictness.QUANTIFIED
        if not holds or context.strictness > allowed:
            raise Undecided("not-asserted", context.reason)
    if holds or is_marked or comparison.relation not in COMPARISONS or comparison.modulus:
        return
    if all(_is_bare(node, place) for node in comparison.trees):
        message = "a false comparison of two integers computes nothing: mark it {false} if meant"
        raise Undecided("bare-integers", message)


def review(comparison: Comparison, holds: bool, place: Place) -> None:
    """Raises, or records a doubt, if the link may mean something other than was computed."""
    for applies, advice in _EITHER_WAY + _IF_TRUE if holds else _EITHER_WAY:
        if applies(comparison, place):
            raise ambiguous(advice)
    for applies, advice in () if holds else _IF_FALSE:
        if applies(comparison, place):
            doubt(advice)


def _is_bare(node: Node, place: Place) -> bool:
    r"""An integer, perhaps under another name for itself, as with `\iota(n): n`."""
    application = as_application(unsigned(node))
    if application is None:
        return is_integer(unsigned(node))
    declarations = [meaning.declaration for meaning in place.home.meanings(application[0].base)]
    is_identity = all(d.parameters == (d.tree,) and variable_in(d.tree) for d in declarations)
    return bool(declarations) and is_identity and is_integer(unsigned(application[1][0]))


def _integers(side: Side) -> list[int]:
    """The whole numbers in a pair of brackets, if it holds nothing else."""
    node = side.tree
    parts = children(node) if isinstance(node, Parens | IntervalOf) else []
    found = [each for each in map(whole_number, parts) if each is not None]
    return found if len(found) == len(parts) else []


def _has_stray_modulus(comparison: Comparison, _: Place) -> bool:
    statement = comparison.statement
    if comparison.modulus is None or statement is None or comparison.is_modular:
        return False
    return not statement.modulus_is_shared and CONGRUENCES.isdisjoint(statement.relations)


def _sets_pair_against_zero(comparison: Comparison, _: Place) -> bool:
    if ["0"] not in (comparison.left.texts, comparison.right.texts):
        return False
    pairs = (
        n for n in map(usual, comparison.trees) if isinstance(n, Parens) and len(n.elements) == 2
    )
    return any(pairs) and comparison.relation in ("=", r"\ne")


def _may_be_residue_symbols(comparison: Comparison, _: Place) -> bool:
    r"""`\left(\frac27\right)=1` is true of Legendre's symbol."""
    if ["(", r"\frac"] not in (comparison.left.texts[:2], comparison.right.texts[:2]):
        return False
    trees = comparison.trees
    symbols = [notations.looks_like_residue_symbol(node) for node in trees]
    if all(symbols):
        return any(isinstance(node, Parens) for node in trees)
    numbers = [part.digits for node in trees for part in walk(node) if isinstance(part, Number)]
    is_reciprocal = len(numbers) == 5 and len(set(numbers)) == 3  # (3/5)(5/3)=1
    has_sign = any(notations.is_sign(node) or whole_number(node) == 0 for node in trees)
    return any(symbols) and has_sign and not is_reciprocal


def _may_be_inline_symbol(comparison: Comparison, _: Place) -> bool:
    """Legendre's symbol may have a slash, and Kronecker's an even denominator."""
    return any(
        (inner := ungrouped(symbol))
        and is_number(inner)
        and as_quotient(inner)
        and notations.is_sign(other)
        for symbol, other in permutations(comparison.trees)
    )


def _runs_together(comparison: Comparison, _: Place) -> bool:
    r"""In `a=\frac12\ b=\frac13`, only a space keeps two statements apart."""
    inner = comparison.statement.sides[1:-1] if comparison.statement else ()
    return any(side in inner and has_wide_gap(side) for side in comparison.sides)


def has_wide_gap(side: Side) -> bool:
    """Whether a wide space stands between the end of a value and what could start another."""
    depth, previous, gaps = 0, "", [*side.gaps, ""]
    for index, text in enumerate(side.texts):
        ends_value = previous in CLOSERS or previous[-1:] in DIGITS or previous.isalpha()
        is_sign = text == "-" and not re.search(_WIDE_SPACE, gaps[index + 1])
        starts_value = is_sign or (
            (text[0].isalnum() or text[0] in "\\([@") and text not in _OPERATORS
        )
        if not depth and ends_value and starts_value and re.search(_WIDE_SPACE, gaps[index]):
            return True
        depth += DEPTH.get(text, 0)
        previous = text
    return False


def _has_reference(comparison: Comparison, _: Place) -> bool:
    r"""In `2+3=5\ (4)`, the 4 may be the number of the equation."""
    return any("(" in side.texts and _REFERENCE.search(side.latex) for side in comparison.sides)


def _is_only_congruent(comparison: Comparison, place: Place) -> bool:
    r"""`=` is often written for `\equiv` when a modulus is in sight."""
    return comparison.relation == "=" and _are_congruent(comparison, place)


def _denies_congruence(comparison: Comparison, place: Place) -> bool:
    r"""`17\ne2\bmod5` holds of the remainder, but not of the classes."""
    return (
        comparison.relation == r"\ne"
        and not comparison.modulus
        and _are_congruent(comparison, place)
    )


def _are_congruent(comparison: Comparison, place: Place) -> bool:
    r"""Whether they are by a `\pmod` that governs other links, or by a `\bmod` at the end."""
    if comparison.statement is None or comparison.is_modular:
        return False
    last = comparison.statement.sides[-1].tree
    if comparison.modulus:
        modulus = comparison.modulus.require()
    elif isinstance(last, Remainder):
        modulus = last.divisor
    else:
        return False
    congruence = Chain(comparison.trees, ("=",), modulus)
    return truth(place.run.settle(lambda: place.value_as_written(congruence)))


def _may_be_one_cycle(comparison: Comparison, _: Place) -> bool:
    """(1,2,3) and (2,3,1) are different tuples, but the same permutation."""
    a, b = _integers(comparison.left), _integers(comparison.right)
    is_rotation = any(a[k:] + a[:k] == b for k in range(len(a)))
    return is_rotation and len(set(a)) == len(a) > 2 and comparison.statement is not None


def _may_be_gcds(comparison: Comparison, _: Place) -> bool:
    """In number theory, (84,126) is a gcd and [4,6] is an lcm."""
    a, b = _integers(comparison.left), _integers(comparison.right)
    if not (len(a) > 1 < len(b) and comparison.relation == "=" and comparison.statement):
        return False
    if any(side.names for side in comparison.statement.sides):
        return False
    combine = gcd if comparison.left.texts[0] == "(" else lcm
    return combine(*a) == combine(*b)


def _may_be_an_ideal(comparison: Comparison, _: Place) -> bool:
    """(4,9) is an interval, or all the sums of a multiple of 4 and a multiple of 9."""
    if comparison.right.texts[0] != "(" or comparison.right.texts[-1] != ")":
        return False
    found, size = _integers(comparison.right), whole_number(unsigned(comparison.left.require()))
    if size is None or len(found) < 2 or min(found) < 2:
        return False
    return comparison.relation == (r"\notin" if size % gcd(*found) else r"\in")


def _may_be_permutations(comparison: Comparison, _: Place) -> bool:
    for node in comparison.trees:
        if not isinstance(node, Grid) or len(node.rows) != 2 or len(node.rows[0].cells) < 3:
            return False
        points = set(range(1, len(node.rows[0].cells) + 1))
        if any(set(map(whole_number, row.cells)) != points for row in node.rows):
            return False
    return True


def _may_be_sign_of_cycle(comparison: Comparison, _: Place) -> bool:
    if "(" not in comparison.left.texts and "(" not in comparison.right.texts:
        return False
    products = (n for tree in comparison.trees for n in walk(tree) if isinstance(n, Adjacent))
    return any(
        isinstance(name, Name)
        and name.base in ("sgn", "sign")
        and any(map(notations.looks_like_cycle, walk(after)))
        for product in products
        for name, after in zip(product.factors, product.factors[1:], strict=False)
    )


def _may_be_a_parameter(comparison: Comparison, place: Place) -> bool:
    r"""`\pi=0.4` and `0<\pi<1` are about a probability that happens to be called π."""
    if not place.run.scope.is_constant(r"\pi"):
        return False
    for letter, other in permutations(comparison.trees):
        if letter == Name(r"\pi") and is_literal(other):
            if not is_number(other):
                return True
            value = place.value_as_written(other)
            is_order = comparison.relation not in ("=", r"\approx")
            return isinstance(value, fmpq) and (abs(value) <= 1 if is_order else not 2 < value <= 4)
    return False


def _may_share_a_base(comparison: Comparison, _: Place) -> bool:
    """In `11_2+1=100`, the numerals with no subscript may be in the base of the other."""
    if "_" not in comparison.left.texts and "_" not in comparison.right.texts:
        return False
    parts = [part for tree in comparison.trees for part in walk(tree)]
    plain = [part.digits for part in parts if isinstance(part, Number)]
    bases = {part.base for part in parts if isinstance(part, InBase)}
    is_conversion = all(isinstance(tree, Number | InBase) for tree in comparison.trees)
    for base in bases:
        if is_conversion and plain and int(max(plain[0]), 36) < base:
            if notations.in_base(plain[0].zfill(2), str(base)) in comparison.trees:
                return True
        elif not is_conversion and any(len(d) > 1 and int(max(d), 36) < base for d in plain):
            return True
    return False


def _compares_labels(comparison: Comparison, place: Place) -> bool:
    """With a state called `a`, the formula `a=3` is about some other a."""
    labels = place.states.labels.keys() - place.variables.keys()
    others = [n for n in comparison.trees if not (isinstance(n, Name) and n.full in labels)]
    return len(others) < 2 and all(map(is_literal, others))


_EITHER_WAY: tuple[tuple[Caution, str], ...] = (
    (_has_stray_modulus, "only equations and congruences can have a modulus"),
    (_sets_pair_against_zero, "a pair set against 0 may be an inner product or a gcd"),
    (_may_be_residue_symbols, _LEGENDRE),
)
_IF_TRUE: tuple[tuple[Caution, str], ...] = (
    (_denies_congruence, r"the sides differ, but are congruent: write \not\equiv and \pmod"),
)
_IF_FALSE: tuple[tuple[Caution, str], ...] = (
    (_may_be_inline_symbol, _LEGENDRE),
    (_runs_together, r"a space may separate two statements here: use a comma or \cdot"),
    (_has_reference, r"the number in brackets may be a reference: use \tag, or \cdot"),
    (_is_only_congruent, r"the sides differ, but are congruent: write \equiv and \pmod"),
    (_may_be_one_cycle, "these may be one cycle, written from two starting points"),
    (
        _may_be_gcds,
        r"these brackets may stand for a gcd or an lcm: write \gcd or \operatorname{lcm}",
    ),
    (_may_be_an_ideal, "these brackets may be an interval or an ideal"),
    (_may_be_permutations, "these may be permutations, whose columns can come in any order"),
    (_may_be_sign_of_cycle, "this may be the sign of a permutation"),
    (_may_be_a_parameter, r"\pi may be a parameter here: declare it under `inputs`"),
    (_may_share_a_base, "other numerals here may be in this base too: give each its base"),
    (_compares_labels, "this letter names a state, and may be a variable here"),
)

"""Notations that look like arithmetic and often mean something else, as the parser meets them."""

from itertools import pairwise

from flint import fmpq

from claimbook.algebra.errors import ambiguous, unreadable
from claimbook.algebra.readings import Question
from claimbook.algebra.tree.nodes import (
    DOTS,
    Adjacent,
    BigOperator,
    Binomial,
    Bracketed,
    Dotted,
    Either,
    Fraction,
    InBase,
    Name,
    Negative,
    Node,
    Number,
    Parens,
    Quantity,
    Remainder,
    Sum,
    Term,
    Truncated,
    Word,
    children,
)
from claimbook.algebra.tree.shapes import (
    core,
    factors,
    is_integer,
    is_number,
    is_percentage,
    ungrouped,
    unsigned,
    whole_number,
)

_E = Name("e")
_EXPONENT = r"this e may stand for a power of ten: write \times10^{n}, or \cdot e"
_MIXED_NUMBER = Question(r"this may be a mixed number or a product: put + or \cdot in it", usual=0)
_PROPER_MIXED_NUMBER = Question(_MIXED_NUMBER.advice)
_REACH_OF_MOD = Question(r"put brackets round what \bmod applies to", usual=0)
_REACH_OF_SUM = "the terms after this sum may belong to it: put brackets round what is summed"
_MOST_LOOSE_TERMS = 3
_NEVER_DOUBTED = frozenset({Number, Name, Negative, Sum, Fraction})
_BASE_WORDS = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_BASES = {str(n): n for n in range(2, 37)} | {word: n for n, word in enumerate(_BASE_WORDS, 2)}


def doubtful(node: Node, advice: str) -> Node:
    """The usual reading of a notation whose other meaning can't be computed."""
    return Either(Question(advice, readings=1), (node,))


def in_base(digits: str, base: str) -> Node:
    """One digit with a subscript may be an identity or a zero, as in `1_3`."""
    radix, (whole, _, fraction) = _BASES.get(base), digits.partition(".")
    if not (radix and 1 < len(digits) < 200 and int(max(digits), 36) < radix):
        raise unreadable("this subscript on a number is not a base that can be read")
    return InBase(fmpq(int(whole + fraction, radix), radix ** len(fraction)), radix)


def has_word(factor: Node) -> bool:
    return isinstance(core(factor), Word)


def listed(elements: tuple[Node, ...]) -> tuple[Node, ...]:
    """The elements of a tuple or set. With dots among them, they are all one node."""
    has_dots = len(elements) > 1 and any(unsigned(element) is DOTS for element in elements)
    return (Dotted(",", elements),) if has_dots else elements


def checked_sum(terms: list[Node]) -> Node:
    r"""The sum of these terms, minding dots, `1e-3`, `a+b\bmod n` and `50+10\%`."""
    if any(unsigned(term) is DOTS for term in terms):
        return Dotted("+", tuple(terms))
    node = _with_loose_terms(terms)
    for term, following in pairwise(map(unsigned, terms)):
        match term:
            case Adjacent((Number(mantissa), letter)) if letter == _E and is_integer(following):
                if mantissa == "1" or "." in mantissa:
                    raise ambiguous(_EXPONENT)
                node = doubtful(node, _EXPONENT)
    first, last = terms[0], unsigned(terms[-1])
    if isinstance(last, Remainder) and not isinstance(first, Remainder):
        head = last.dividend if last is terms[-1] else Negative(last.dividend)
        return Either(_REACH_OF_MOD, (node, Remainder(Sum((*terms[:-1], head)), last.divisor)))
    if is_percentage(last) and isinstance(first, Number) and first.value > 1:
        return doubtful(node, "adding a percentage may mean a percentage of the first term")
    return node


def _with_loose_terms(terms: list[Node]) -> Node:
    r"""Many authors write `\sum_k 4k-1` for the sum of `4k-1`."""
    readings: list[Node] = [Sum(tuple(terms))]
    for at, term in enumerate(terms[:-1]):
        if not isinstance(big := factors(unsigned(term))[-1], BigOperator):
            continue
        for stop in range(at + 2, min(len(terms), at + 1 + _MOST_LOOSE_TERMS) + 1):
            longer = BigOperator(Sum((big.body, *terms[at + 1 : stop])), big.clause, big.operator)
            readings.append(Sum((*terms[:at], with_last_factor(term, longer), *terms[stop:])))
        question = Question(_REACH_OF_SUM, len(readings), is_rare=True)
        return Either(question, tuple(readings))
    return readings[0]


def with_last_factor(term: Node, last: Node) -> Node:
    match term:
        case Negative(operand):
            return Negative(with_last_factor(operand, last))
        case Adjacent(parts):
            return Adjacent((*parts[:-1], last))
        case Term(parts, operators):
            return Term((*parts[:-1], last), operators)
    return last


def checked_term(parts: list[Node], between: list[str]) -> Node:
    r"""The product or quotient of these factors, minding dots, units and `1/2\%`."""
    first, last = parts[0], parts[-1]
    if any(factor is DOTS for factor in parts):
        if "/" in between:
            raise ambiguous("dots among quotients have no certain pattern")
        digits = unsigned(first)
        if len(parts) == 2 and isinstance(digits, Number) and not is_integer(digits):
            return Truncated(first)
        return Dotted("*", tuple(parts))
    if isinstance(last, Quantity) and all(isinstance(part, Number) for part in parts[:-1]):
        # In 1/2 m and in 3×10^8 m, the unit belongs to the whole number.
        return Quantity(Term((*parts[:-1], last.amount), tuple(between)), last.unit)
    node = Term(tuple(parts), tuple(between))
    if between == ["/"] and is_integer(first) and is_percentage(last):
        return doubtful(node, r"the % may belong to the whole fraction: use \frac")
    return node


def checked_product(parts: list[Node]) -> Node:
    r"""Factors side by side, minding `2e3`, `3\frac12` and `7\%2`."""
    match parts:
        case [Number(), letter, Number()] if letter == _E:
            raise ambiguous(_EXPONENT)
        case [whole, fraction, *rest] if _is_mixed_number(whole, fraction):
            question = _MIXED_NUMBER if rest or not _is_proper(fraction) else _PROPER_MIXED_NUMBER
            mixed = Either(question, (Sum((whole, fraction)), Adjacent((whole, fraction))))
            return checked_product([mixed, *rest]) if rest else mixed
    for left, right in zip(parts, map(core, parts[1:]), strict=False):
        if is_percentage(left):
            raise ambiguous(r"% between two things may be a remainder: write \bmod or \cdot")
        if isinstance(left, Number) and isinstance(right, Number):
            raise ambiguous(r"two numbers side by side: join them, or put \cdot between them")
        if _is_mixed_number(left, right):
            raise ambiguous(_MIXED_NUMBER.advice)
    return Adjacent(tuple(parts))


def _is_proper(fraction: Node) -> bool:
    top, bottom = (whole_number(part) or 0 for part in children(fraction))
    return 0 < top < bottom


def _is_mixed_number(whole: Node, part: Node) -> bool:
    return isinstance(part, Fraction) and all(map(is_integer, (whole, part.top, part.bottom)))


def checked_side(node: Node) -> Node:
    """Refuses or doubts what has another meaning when it is a whole side, such as `(12)`."""
    if type(node) in _NEVER_DOUBTED:
        return node
    inner = ungrouped(node)
    if inner and is_integer(inner):
        raise ambiguous("a number alone in brackets may be a cycle, an ideal or a reference")
    if isinstance(inner, Binomial):
        raise ambiguous("a binomial coefficient in a second pair of brackets may count multisets")
    match node:
        case Bracketed():
            raise ambiguous("square brackets round a whole side may be a class or an integer part")
        case Adjacent((Number(digits), Parens((period,)))) if "." in digits and is_integer(period):
            # 0.1(6) is one sixth in some countries.
            return doubtful(node, r"digits in brackets may repeat: write \overline, or \cdot")
    if all(map(looks_like_cycle, factors(node))):
        raise ambiguous(r"this may be a permutation in cycle notation: drop the brackets")
    return node


def looks_like_cycle(factor: Node) -> bool:
    """Distinct digits in brackets, as in the permutation `(132)`."""
    inner = ungrouped(core(factor))
    if not isinstance(inner, Number) or not is_integer(inner):
        return False
    return len(set(inner.digits)) == len(inner.digits) > 1 and "0" not in inner.digits


def looks_like_residue_symbol(node: Node) -> bool:
    """A Legendre or Jacobi symbol is a fraction in brackets, with an odd denominator."""
    symbols = [ungrouped(unsigned(factor)) for factor in factors(node) if not is_sign(factor)]
    return bool(symbols) and all(
        isinstance(symbol, Fraction) and (whole_number(symbol.bottom) or 1) % 2
        for symbol in symbols
    )


def is_sign(factor: Node) -> bool:
    """1 or -1, or a power of one of them."""
    inner = ungrouped(core(factor)) or core(factor)
    return is_number(inner) and whole_number(unsigned(inner)) == 1

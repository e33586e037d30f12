"""Constructs that come before what they act on: fractions, roots, functions, sums, integrals."""

from collections.abc import Callable

from claimbook.algebra.errors import ambiguous, unreadable
from claimbook.algebra.readings import Question
from claimbook.algebra.tree import calculus, clauses, integrals
from claimbook.algebra.tree.grammar import Grammar, Parsed
from claimbook.algebra.tree.nodes import (
    Adjacent,
    Alone,
    BigOperator,
    Binomial,
    Call,
    Either,
    Fraction,
    Logarithm,
    Name,
    Negative,
    Node,
    Parens,
    Postfix,
    Power,
    Refused,
    Root,
    Term,
    Word,
    number,
)
from claimbook.algebra.tree.notations import checked_product, doubtful, has_word
from claimbook.algebra.tree.shapes import (
    core,
    factors,
    free_names,
    is_integer,
    mentions,
    whole_number,
)
from claimbook.latex.tokens import FUNCTIONS

_FUNCTION_TOKENS = frozenset(f"@{name}" for name in FUNCTIONS)
_BIG = {r"\sum": "sum", r"\prod": "prod", r"\bigcup": r"\cup", r"\bigcap": r"\cap"}
_EXTREMES = ("min", "max", "sup", "inf")
_CIRCULAR = ("sin", "cos", "tan", "cot", "sec", "csc")
_INVERSES = {name: f"arc{name}" for name in _CIRCULAR} | {f"{n}h": f"ar{n}h" for n in _CIRCULAR}
_SPELLINGS = {f"arc{name}h": f"ar{name}h" for name in _CIRCULAR} | {
    "cosec": "csc",
    "tg": "tan",
    "ctg": "cot",
    "arctg": "arctan",
    "arcctg": "arccot",
}
_DEEPEST_DOUBT = 8
"""Two readings share their parts, so a walk through the tree doubles at each that is nested."""
PAST_THE_DOT = Question("the argument of this function may go on past the dot", readings=1)


def _fraction(parser: Grammar) -> Node:
    parser.advance()
    if found := calculus.derivative(parser):
        return found
    return Fraction(parser.argument(more_digits=True), parser.argument())


def _binomial(parser: Grammar) -> Node:
    parser.advance()
    top = parser.argument(more_digits=True)
    if not parser.accept("{"):
        return Binomial(top, (parser.argument(),))
    parts = parser.enclosed()
    parser.expect("}")
    return Binomial(top, parts)


def _root(parser: Grammar) -> Node:
    typed = parser.advance() == "√"
    index: Node = number("2")
    if not typed and parser.accept("["):
        index = parser.expression()
        parser.expect("]")
    radicand = parser.factor() if typed else parser.argument()
    if isinstance(radicand, Word) or (typed and isinstance(radicand, Postfix)):
        raise ambiguous("put brackets round what √ applies to")
    return Root(radicand, index)


def _scripts(parser: Grammar, lower: Callable[[], Parsed]) -> tuple[Parsed | None, Node | None]:
    below = above = None
    while True:
        if below is None and parser.accept("_"):
            below = lower()
        elif above is None and parser.accept("^"):
            above = parser.argument()
        else:
            return below, above


def _function(parser: Grammar) -> Node:
    name = parser.advance()[1:]
    name = _SPELLINGS.get(name, name)
    if name in _EXTREMES and parser.token == "_":
        return _big(parser, name)
    base, power = _scripts(parser, lambda: parser.argument(more_digits=parser.token[0] != "1"))
    if base is not None and name != "log":
        raise unreadable(f"a subscript on {name} can't be read")
    if isinstance(power, Negative) and whole_number(power.operand) == 1:
        if name not in _INVERSES:
            raise ambiguous(f"{name} to the power -1 may be an inverse or a reciprocal")
        name, power = _INVERSES[name], None
    if power and not (is_integer(power) or _is_power_in_a_reduction(name, power)):
        raise ambiguous(f"this superscript on {name} has no agreed meaning")

    def applied(*arguments: Node) -> Node:
        node: Node = Call(name, arguments)
        if name in ("log", "lg"):
            if len(arguments) > 1:
                raise ambiguous(r"write the base of a logarithm as a subscript: \log_2 8")
            node = Logarithm(arguments[0], base)
        return node if power is None else Power(node, power)

    is_numeric = name not in (*_EXTREMES, "gcd", "lcm", "det")
    if name == "exp":
        calculus.make_round(parser)
    if parser.token not in ("(", r"\{"):
        return _with_bare_argument(parser, name, applied)
    atom = parser.atom()
    if not isinstance(atom, Parens):
        return applied(atom)
    if parser.token != "^" or not is_numeric or calculus.at_prime(parser):
        return applied(*atom.elements)
    parser.advance()
    exponent = parser.argument()
    advice = f"the power may belong to {name} or to its argument"
    return _either(parser, advice, Power(applied(atom), exponent), applied(Power(atom, exponent)))


def _is_power_in_a_reduction(function: str, power: Node) -> bool:
    r"""As in `\sin^{n-1}x`. With brackets, `\sin^{(n)}x` is a derivative."""
    has_one_counter = [*free_names(power)] in (["n"], ["m"])
    return function in _CIRCULAR and has_one_counter and not isinstance(power, Parens)


def _either(parser: Grammar, advice: str, first: Node, *others: Node) -> Node:
    readings = (first, *others) if parser.nesting < _DEEPEST_DOUBT else (first,)
    return Either(Question(advice, readings=1), readings)


def _with_bare_argument(parser: Grammar, name: str, applied: Callable[[Node], Node]) -> Node:
    r"""For `\sin2x`, where only custom says how far the argument goes."""
    is_divisor = parser.texts[parser.index - 2] == "/"
    advice = f"put brackets round the argument of {name}"
    argument = parser.signed(lambda: _bare_argument(parser, name))
    if parser.token == "/" and parser.peek() not in _FUNCTION_TOKENS:
        if is_divisor:
            raise ambiguous(advice)
        parser.advance()
        below = parser.factor()
        if parser.starts_factor() and parser.token not in _FUNCTION_TOKENS:
            raise ambiguous(advice)
        readings = Fraction(applied(argument), below), applied(Fraction(argument, below))
        return _either(parser, advice, Refused(advice), *readings)
    if parser.token in (r"\cdot", r"\times") and parser.peek() not in _FUNCTION_TOKENS:
        return applied(Either(PAST_THE_DOT, (argument,)))
    parts = factors(argument.operand if isinstance(argument, Alone) else argument)
    for at in range(1, len(parts)):
        # In `\cos x\,e^x`, the argument may well stop after the first x.
        part = parts[at]
        is_plain = isinstance(part, Name) and part.base[0] != "e" and part not in parts[:at]
        has_letter = any(n != r"\pi" for each in parts[:at] for n in free_names(each))
        if not is_plain and (has_letter or (name == "ln" and isinstance(core(part), Parens))):
            shorter = applied(Adjacent(parts[:at]))
            return _either(parser, advice, applied(argument), Adjacent((shorter, *parts[at:])))
    return applied(argument)


def _bare_argument(parser: Grammar, name: str) -> Node:
    parts = [parser.factor()]
    while parser.starts_factor() and parser.token not in _FUNCTION_TOKENS:
        parts.append(parser.factor())
    if len(parts) == 1 and not has_word(parts[0]):
        return parts[0]
    node = checked_product(parts)
    if len(parts) > 1 and (name == "det" or any(isinstance(core(f), Parens) for f in parts)):
        return Alone(node, name)
    return node


def _big_operator(parser: Grammar) -> Node:
    return _big(parser, _BIG[parser.advance()])


def _big(parser: Grammar, operator: str) -> Node:
    below, above = _scripts(parser, lambda: clauses.subscript_clause(parser))
    if below is None:
        raise unreadable("this needs a variable to run over, as a subscript")
    clause = clauses.clause(below, above, operator in ("sum", "prod"))
    body = parser.signed(parser.term)
    node = BigOperator(body, clause, operator)
    last = factors(body)[-1]
    may_be_outside = last is not body and (isinstance(body, Term) or isinstance(last, BigOperator))
    if operator != "sum" and may_be_outside and not _uses(last, clause.variables):
        return doubtful(node, "the last factor may stand inside or outside: add brackets")
    return node


def _uses(factor: Node, variables: tuple[str, ...]) -> bool:
    """Whether a factor depends on the variables. An inner sum over the same letter does not."""
    own = factor.clause.variables if isinstance(factor, BigOperator) else ()
    return any(mentions(factor, variable) for variable in variables if variable not in own)


def _count(parser: Grammar) -> Node:
    parser.advance()
    return Call("size", (parser.factor(),))


ATOMS: dict[str, Callable[[Grammar], Node]] = {
    r"\frac": _fraction,
    r"\binom": _binomial,
    r"\sqrt": _root,
    "√": _root,
    **dict.fromkeys(integrals.SIGNS, integrals.integral),
    **dict.fromkeys((r"\lim", "@lim"), calculus.limit),
    r"\underset": calculus.underset,
    r"\#": _count,
    **dict.fromkeys(_BIG, _big_operator),
    **dict.fromkeys(_FUNCTION_TOKENS, _function),
}

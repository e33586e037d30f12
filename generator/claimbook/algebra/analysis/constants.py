"""A formula with no letters as one of the exact numbers that the rest of the algebra works with."""

import re
from collections.abc import Callable
from functools import partial

from flint import fmpq
from msgspec.structs import replace

from claimbook.algebra.analysis.formulas import Apply, Formula
from claimbook.algebra.builtins import distributions
from claimbook.algebra.errors import undefined, unsupported
from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import ONE, ZERO, Scalar
from claimbook.algebra.values.numbers import elementary, irrational, scalars, special, spelling
from claimbook.algebra.values.numbers.irrational import Irrational, Number


def _power(base: Number, exponent: Number) -> Scalar:
    if not (isinstance(exponent, fmpq) and exponent.q == 1) and scalars.sign(base) < 0:
        raise undefined("this power of a negative number is not real")
    return scalars.power(base, exponent)


_FUNCTIONS: dict[str, Callable[..., Scalar]] = {
    "+": scalars.add,
    "*": scalars.multiply,
    "^": _power,
    "where": lambda value, _: value,
    "pi": elementary.pi,
    "abs": scalars.absolute,
    "sign": lambda x: fmpq(scalars.sign(x)),
    "floor": scalars.floor,
    "erf": distributions.erf,
    "gamma": special.gamma,
    "zeta": special.zeta,
    "exp": lambda x: ONE if x == ZERO else scalars.at("exp", x),
    "ln": partial(scalars.at, "ln"),
    "sin": partial(scalars.at, "sin"),
    "cos": partial(scalars.at, "cos"),
    "arcsin": partial(scalars.at, "arcsin"),
    "arctan": partial(scalars.at, "arctan"),
}


def applied(function: str, *operands: Number) -> Number:
    found = _FUNCTIONS[function](*operands)
    return found if type(found) is fmpq else scalars.number(found)


def exactly(formula: Formula) -> Number:
    """Raises `Undecided` if it has a letter or an operator, or has no real value."""
    spend(1)
    if isinstance(formula, fmpq | Irrational):
        return formula
    match formula:
        case Apply(">" | "≥" as order, (test, then, otherwise)):
            return exactly(then if scalars.sign(exactly(test)) >= (order == ">") else otherwise)
    if not isinstance(formula, Apply) or formula.function not in _FUNCTIONS:
        raise unsupported("no exact value was found for this")
    return applied(formula.function, *map(exactly, formula.operands))


def tidily(formula: Formula) -> Number:
    """The same, spelled with like terms collected, since it may be written into a text."""
    whole, collected = exactly(formula), list[tuple[Number, fmpq]]()
    if isinstance(whole, fmpq):
        return whole
    for weight, term in _terms(formula):
        for at, (other, count) in enumerate(collected):
            if isinstance(ratio := scalars.divide(term, other), fmpq):
                collected[at] = other, count + weight * ratio
                break
        else:
            collected.append((term, weight))
    spelled = [_spelled(term, count) for term, count in collected if count]
    if None in spelled:
        return whole
    latex = "+".join(sorted(filter(None, spelled), key=lambda term: term[0] == "-"))
    return replace(whole, latex=latex.replace("+-", "-"))


def _terms(formula: Formula) -> list[tuple[fmpq, Number]]:
    match formula:
        case Apply("+", (a, b)):
            return _terms(a) + _terms(b)
        case Apply("*", (a, b)):
            first, second = _terms(a), _terms(b)
            products = ((p * q, applied("*", x, y)) for p, x in first for q, y in second)
            return [(p * x, ONE) if isinstance(x, fmpq) else (p, x) for p, x in products]
    value = exactly(formula)
    return [(value, ONE) if isinstance(value, fmpq) else (ONE, value)]


def _spelled(term: Number, count: fmpq) -> str | None:
    if isinstance(term, fmpq):
        return str(term * count)
    latex = spelling.formula_of(term)
    if count == 1 or latex is None:
        return latex
    is_bare = re.fullmatch(r"\\pi\^\{\d+\}", latex)
    factor = latex if is_bare else irrational.written("@", replace(term, latex=latex))
    return factor and spelling.multiple(count, factor)

"""Sums, products and their kin, over finite ranges and as geometric series."""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import pairwise

from flint import fmpq

from claimbook.algebra.errors import ambiguous, undefined, unsupported
from claimbook.algebra.evaluation import application, calculus, ranges
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.names.resolving import Reference, Subscripted, Unknown, Variable, depends_on
from claimbook.algebra.readings import doubt
from claimbook.algebra.tree.nodes import (
    Adjacent,
    Alone,
    Below,
    Between,
    BigOperator,
    Bracketed,
    Call,
    Comprehension,
    Fraction,
    FromTo,
    Negative,
    Node,
    Number,
    Onwards,
    OverStates,
    Parens,
    Power,
    Sum,
    Term,
    children,
    walk,
)
from claimbook.algebra.tree.shapes import as_quotient, core, ungrouped
from claimbook.algebra.tree.vocabulary import COUNTING_LETTERS
from claimbook.algebra.values import arithmetic, sets
from claimbook.algebra.values.kinds import (
    ONE,
    SCALARS,
    ZERO,
    FiniteSet,
    Infinity,
    Scalar,
    Value,
    integer,
    scalar,
)
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.numbers.symbolic import Symbolic


def _folded(operation: Callable[[Value, Value], Value], empty: Value | None) -> "Fold":
    def fold(values: Iterable[Value]) -> Value:
        remaining = iter(values)
        first = next(remaining, empty)
        if first is None:
            raise undefined("an intersection of no sets")
        return reduce(operation, remaining, first)

    return fold


def _set_operation(operator: str) -> Callable[[Value, Value], Value]:
    return lambda a, b: sets.combine(operator, sets.set_of(a), sets.set_of(b))


Fold = Callable[[Iterable[Value]], Value]
FOLDS: dict[str, Fold] = {
    "sum": _folded(arithmetic.add, ZERO),
    "prod": _folded(arithmetic.multiply, ONE),
    r"\cup": _folded(_set_operation(r"\cup"), FiniteSet(())),
    r"\cap": _folded(_set_operation(r"\cap"), None),
    **dict.fromkeys(("max", "sup"), lambda values: arithmetic.extreme([*map(scalar, values)], 1)),
    **dict.fromkeys(("min", "inf"), lambda values: arithmetic.extreme([*map(scalar, values)], -1)),
}


def big(node: BigOperator, place: Place) -> Value:
    step, *others = node.clause.steps
    if node.operator == "sum" and not others:
        if isinstance(step, Onwards) and not ranges.runs_over_states(step, place):
            return _series(node.body, step.variables[0], integer(place.value(step.first)), place)
        is_open = isinstance(step, OverStates) and not place.states.values
        if is_open and (size := _length_of_vectors(node, place)):
            cases = (place.binding({node.clause.variables[0]: fmpq(k + 1)}) for k in range(size))
            return FOLDS["sum"](case.value(node.body) for case in cases)
        if isinstance(step, FromTo):
            (variable,) = step.variables
            first, last = place.value(step.first), place.value(step.last)
            if last == Infinity(1):
                return _series(node.body, variable, integer(first), place)
            if isinstance(last, Symbolic):
                place.run.spans.append((scalar(first), last))
                return calculus.polynomial_sum(node.body, variable, scalar(first), last, place)
    terms = [case.value(node.body) for case in ranges.cases(node.clause, place)]
    _doubt_the_range(node, terms, place)
    return FOLDS[node.operator](terms)


def _length_of_vectors(node: BigOperator, place: Place) -> int | None:
    r"""With no states, the i of `\sum_i p_i` runs over the entries, if it only picks entries."""
    index, parts = Variable(node.clause.variables[0]), [*walk(node.body)]
    picked = [n.whole for n in parts if isinstance(n, Subscripted) and n.indices == (index,)]
    vectors = [each for each in picked if isinstance(each, Reference)]
    if len(node.clause.variables) > 1 or len(vectors) != parts.count(index):
        return None
    sizes = {len(v) if isinstance(v := place.value(each), tuple) else None for each in vectors}
    return sizes.pop() if len(sizes) == 1 else None


def _doubt_the_range(node: BigOperator, terms: list[Value], place: Place) -> None:
    match node.clause.steps[0]:
        case OverStates((name,)) if name in COUNTING_LETTERS:
            advice = f"{name} may run over the states or over the natural numbers: name its range"
            if _is_only_an_exponent(name, node.body):
                raise ambiguous(advice)
            if name == "n":
                doubt(advice)
        case Between((name,), is_stated=False) as step:
            if name == "p":
                doubt("p may run over primes only: name its range, or use another letter")
            if node.operator in ("max", "min", "sup", "inf"):
                ranges.require_integers(step, place)
                has_entries = any(isinstance(part, Subscripted) for part in walk(node.body))
                if name not in ranges.INDEX_LETTERS and not has_entries:
                    doubt(rf"{name} may be an integer or a real number: write {name} \in ...")
        case Below() as step:
            _doubt_the_start(node, step, terms)


def _is_only_an_exponent(name: str, body: Node) -> bool:
    r"""As n is in `\sum_n P^n(0,0)`, which sums over time. A state would be an index too."""
    variable, parts = Variable(name), list(walk(body))
    in_exponents = [n for part in parts if isinstance(part, Power) for n in walk(part.exponent)]
    return 0 < in_exponents.count(variable) >= parts.count(variable)


def _doubt_the_start(node: BigOperator, step: Below, terms: list[Value]) -> None:
    """`k<n` starts at 0. That is less certain for `k\\le n`, or when 0 spoils everything."""
    is_product = node.operator == "prod"
    if not terms:
        is_open = not any(isinstance(n, Unknown | Reference | Subscripted) for n in walk(node.body))
    else:
        changes_nothing = terms[0] == (ONE if is_product else ZERO)
        is_open = (is_product and terms[0] == ZERO) or not (step.is_strict or changes_nothing)
    if is_open:
        doubt("this is read as starting from 0: write the start out")


def _series(body: Node, variable: str, first: int, place: Place) -> Scalar:
    if isinstance(inner := ungrouped(body), Sum):
        return scalars.total(_series(term, variable, first, place) for term in inner.terms)
    if not _is_geometric(body, variable, place):
        raise unsupported("of infinite sums, only geometric series are supported")
    start, following = (
        scalar(place.binding({variable: fmpq(k)}).value(body)) for k in (first, first + 1)
    )
    return geometric_series(start, scalars.divide(following, start))


def geometric_series(start: Scalar, ratio: Scalar) -> Scalar:
    if scalars.compare(scalars.absolute(ratio), ONE) >= 0:
        raise undefined("this series does not converge")
    return scalars.divide(start, scalars.subtract(ONE, ratio))


def _is_geometric(node: Node, variable: str, place: Place) -> bool:
    """Whether it is plainly a product of constants and of powers with linear exponents."""

    def varies(part: Node) -> bool:
        return depends_on(part, variable, place.run.scope)

    if not varies(node):
        return True
    match node:
        case Power(base, exponent) if not varies(base):
            scalar(place.value(base))  # raises for a matrix, whose powers have no one ratio
            return _is_linear(exponent, varies)
        case Call("exp", (exponent,)):
            return _is_linear(exponent, varies)
        case Adjacent(parts):
            for head, following in pairwise(parts):
                may_be_applied = isinstance(core(following), Parens) and not varies(head)
                if may_be_applied and not isinstance(application.look_up(head, place), SCALARS):
                    return False
        case Negative() | Term() | Alone() | Bracketed() | Fraction() | Parens((_,)):
            pass
        case _:
            return False
    return all(_is_geometric(part, variable, place) for part in children(node))


def _is_linear(node: Node, varies: Callable[[Node], bool]) -> bool:
    if not varies(node) or isinstance(node, Variable):
        return True
    match node:
        case Sum() | Negative() | Parens((_,)):
            return all(_is_linear(part, varies) for part in children(node))
        case Adjacent((*coefficients, last)) if all(isinstance(c, Number) for c in coefficients):
            return _is_linear(last, varies)
    quotient = as_quotient(node)
    return quotient is not None and not varies(quotient[1]) and _is_linear(quotient[0], varies)


def comprehension(node: Comprehension, place: Place) -> Value:
    return sets.finite([case.value(node.body) for case in ranges.cases(node.clause, place)])

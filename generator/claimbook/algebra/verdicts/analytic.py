"""A link about derivatives, integrals, limits, series or special functions.

It is `confirmed` by cancellation or by rigorous intervals, and `refuted` by rigorous intervals.
An estimate, a letter that may not be a number, or a guess at a name gives `tested` or `suspect`.
"""

from collections.abc import Iterator

from flint import acb, arb, fmpq
from msgspec import Struct

from claimbook.algebra.analysis import cancelling, formulas
from claimbook.algebra.analysis.enclosures import Evaluator
from claimbook.algebra.analysis.estimates import Diverges
from claimbook.algebra.analysis.expansions import in_closed_form
from claimbook.algebra.analysis.formulas import Formula, letters
from claimbook.algebra.analysis.lowering import Lowering
from claimbook.algebra.analysis.recognising import remainder_in
from claimbook.algebra.errors import Inconclusive, Undecided, unknown, unsupported
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.tree import nodes
from claimbook.algebra.tree.nodes import Node, walk
from claimbook.algebra.values.kinds import Infinity, Value
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.numbers.irrational import Irrational, real_ball
from claimbook.verdict import Status

_SAMPLES = [
    fmpq(n, 97) for n in (31, -41, 131, 67, -173, 257, 7, -11, 419, -587, 1201, 10007, 170, 85)
]
_ENOUGH_SAMPLES = 2
_CONSTANTS_OF_INTEGRATION = ("C", "c", "K")
_ORDERS = {"<": -1, r"\le": -1, ">": 1, r"\ge": 1}


class Finding(Struct, frozen=True):
    holds: bool
    values: tuple[Value, Value] | None
    doubt: str | None
    """Why it is not certain, if it is not."""
    is_proved: bool = False

    def limited(self, status: Status) -> Status:
        """The most that may be said of a link that would otherwise have this status."""
        weaker: dict[Status, Status] = {"confirmed": "tested", "refuted": "suspect"}
        return weaker.get(status, status) if self.doubt else status


def _expansion(left: Node, polynomial: Node, name: str, order: fmpq, place: Place) -> Finding:
    """The text does not say where the variable tends, so this is never certain."""
    lowering = Lowering(place, {name})
    error = formulas.subtract(lowering.lower(left, {}), lowering.lower(polynomial, {}))
    ratio = formulas.over(error, formulas.power(formulas.Letter(name), order))
    limit = in_closed_form(formulas.Bound("limit", ratio, name, (fmpq(0), fmpq(1))))
    far = in_closed_form(formulas.Bound("limit", ratio, name, (formulas.INFINITY, fmpq(0))))
    is_bounded = isinstance(limit, fmpq)
    if not is_bounded and (not formulas.infinite_sign(limit) or isinstance(far, fmpq)):
        raise unsupported(f"this is not an expansion at {name}=0 that can be checked")
    return Finding(is_bounded, None, f"this takes {name} to tend to 0")


def examine(trees: list[Node], relation: str, place: Place) -> Finding:
    if relation == "=" and (remainder := remainder_in(trees[1])):
        return _expansion(trees[0], *remainder, place)
    parts = [part for tree in trees for part in walk(tree)]
    integrated = {p.variable for p in parts if isinstance(p, nodes.Antiderivative)}
    derivatives = [p for p in parts if isinstance(p, nodes.Derivative)]
    variables = integrated | {each.variable for each in derivatives}
    if any(each.is_partial for each in derivatives) and variables <= {"x", "y"}:
        variables |= {"x", "y"}
    lowering = Lowering(place, variables)
    left, right = (in_closed_form(lowering.lower(tree, {})) for tree in trees)
    if integrated:
        left, right = _differentiated(left, right, integrated, relation, place)
    free = letters(left) | letters(right)
    if free and relation != "=":
        raise unknown(*sorted(free))
    evaluator = Evaluator()
    values = None
    if free:
        holds = _holds_throughout(left, right, free, variables, evaluator)
        if not holds and not integrated and not (letters(left) and letters(right)):
            raise Undecided("not-asserted", "this may be an equation to solve")
    else:
        values = _value(left, {}, evaluator), _value(right, {}, evaluator)
        holds = _related(*values, relation)
    is_tail = any(isinstance(part, nodes.Number) and "." in part.digits for part in parts)
    if not holds and r"\Phi" in lowering.guesses and not (is_tail or derivatives):
        raise unknown(r"\Phi")  # among whole numbers it may be Euler's function
    doubt = None
    if lowering.guesses:
        doubt = f"this takes {' and '.join(sorted(lowering.guesses))} to have the usual meaning"
    elif not evaluator.is_rigorous:
        doubt = "this rests on a numerical estimate"
    elif free - variables:
        doubt = f"this takes {', '.join(sorted(free - variables))} to be constant numbers"
    is_proved = holds and not doubt and (relation != "=" or _cancels(left, right))
    return Finding(holds, values, doubt, is_proved)


def _cancels(left: Formula, right: Formula) -> bool:
    if formulas.infinite_sign(left):
        return left == right
    try:
        return cancelling.is_zero(formulas.subtract(left, right))
    except Undecided:
        return False


def _differentiated(
    left: Formula, right: Formula, integrated: set[str], relation: str, place: Place
) -> tuple[Formula, Formula]:
    """Two antiderivatives are equal if their derivatives are."""
    variable, *others = integrated
    if others or relation != "=" or variable in place.variables:
        raise unsupported("integrals without limits are compared in one free variable only")
    found = []
    for side in (left, right):
        slope = formulas.derivative(side, variable)
        if variable not in letters(side):
            raise Undecided("not-asserted", f"one side is not a function of {variable}")
        kept = letters(slope) | {variable}
        constants = letters(side) - kept
        if not all(name.partition("_")[0] in _CONSTANTS_OF_INTEGRATION for name in constants):
            raise unknown(*sorted(constants))
        guard = formulas.substituted(_without_integrals(side), dict.fromkeys(constants, fmpq(1)))
        found.append(formulas.call("where", slope, guard))
    return found[0], found[1]


def _without_integrals(formula: Formula) -> Formula:
    """What is left has a value only where the written part of the antiderivative has one."""
    if isinstance(formula, formulas.Apply):
        return formulas.call(formula.function, *map(_without_integrals, formula.operands))
    is_open = isinstance(formula, formulas.Bound) and formula.operator == "antiderivative"
    return fmpq(1) if is_open else formula


def _points(free: set[str]) -> Iterator[dict[str, acb]]:
    for start in range(len(_SAMPLES)):
        yield {
            name: acb(_SAMPLES[(start + 3 * at) % len(_SAMPLES)] + fmpq(at, 89))
            for at, name in enumerate(sorted(free))
        }


def _holds_throughout(
    left: Formula, right: Formula, free: set[str], variables: set[str], evaluator: Evaluator
) -> bool:
    outcomes = []
    for point in _points(free):
        was_rigorous = evaluator.is_rigorous
        try:
            values = _value(left, point, evaluator), _value(right, point, evaluator)
            outcomes.append(_related(*values, "="))
        except Inconclusive:
            evaluator.is_rigorous = was_rigorous
            continue
        if not outcomes[-1] and free - variables:
            raise unknown(*sorted(free - variables))
    if len(outcomes) < _ENOUGH_SAMPLES:
        raise unsupported("too few points were found at which both sides have a value")
    if len(set(outcomes)) > 1:
        raise unsupported("this holds on a part of its domain only: give the range with {for}")
    return outcomes[0]


def _value(formula: Formula, point: dict[str, acb], evaluator: Evaluator) -> Value:
    if isinstance(formula, fmpq):
        return formula
    try:
        found = evaluator.value(formula, point)
    except Diverges as divergence:
        return Infinity(divergence.sign)
    if not found.is_finite():
        raise Inconclusive("no real value was found for this")
    return Irrational(acb(found.real), None, None)


def _related(left: Value, right: Value, relation: str) -> bool:
    r"""For `\approx` this is false, which leaves the link to the rules of rounding."""
    a, b = _ball(left), _ball(right)
    if relation == r"\approx":
        return False
    if a < b or a > b:
        return _ORDERS.get(relation) == (1 if a > b else -1)
    size = abs(a.mid()).max(abs(b.mid()))
    is_zero = (isinstance(left, fmpq) and not left) or (isinstance(right, fmpq) and not right)
    is_sharp = a.rad() + b.rad() <= 1e-10 * (1 if is_zero else size) or a.rad() + b.rad() < 1e-200
    if relation != "=" or not (is_sharp or isinstance(left, Infinity)):
        raise Inconclusive("the intervals are too wide to compare the two sides")
    return True


def _ball(value: Value) -> arb:
    if isinstance(value, Infinity):
        return arb.pos_inf() if value.sign > 0 else arb.neg_inf()
    return real_ball(scalars.number(value))

"""A link about derivatives, integrals, limits, series or special functions.

It is `confirmed` by cancellation or by rigorous intervals, and `refuted` by rigorous intervals.
An estimate, a letter that may not be a number, or a guess at a name gives `tested` or `suspect`.
"""

from contextlib import suppress
from itertools import islice
from typing import Self

from flint import acb, arb, ctx, fmpq
from msgspec import Struct
from msgspec.structs import replace

from claimbook.algebra.analysis import cancelling, formulas, sampling, smoothness, tables, taylor
from claimbook.algebra.analysis.closed_forms import in_closed_form
from claimbook.algebra.analysis.constants import exactly, tidily
from claimbook.algebra.analysis.enclosures import Evaluator
from claimbook.algebra.analysis.formulas import Bound, Formula, Letter, letters
from claimbook.algebra.analysis.lowering import Lowering
from claimbook.algebra.analysis.operators import CONSTANT_LETTERS, COUNTERS
from claimbook.algebra.analysis.recognising import belongs, may_be_first_terms, remainder_in
from claimbook.algebra.analysis.sampling import Sample
from claimbook.algebra.errors import Inconclusive, Undecided, unknown, unsupported
from claimbook.algebra.evaluation.run import Place
from claimbook.algebra.limits import allowance
from claimbook.algebra.names.resolving import Primed, Reference, Unknown, Variable
from claimbook.algebra.tree import nodes
from claimbook.algebra.tree.nodes import Node, walk
from claimbook.algebra.tree.shapes import as_quotient, unsigned, usual
from claimbook.algebra.values.kinds import ONE, Infinity, Value
from claimbook.algebra.values.numbers import scalars
from claimbook.algebra.values.numbers.irrational import Irrational
from claimbook.algebra.verdicts.rounding import decimals_in, significant_digits
from claimbook.verdict import Status

_ENOUGH_SAMPLES = 2
_COSTLY_SAMPLES = 6
"""So many are enough where each sample is an integral, a series or a limit."""
_BITS = 384
_PROOF_STEPS = 300_000
_CONSTANTS_OF_INTEGRATION = (*"ABCDKck", "const", "constant")
_TRANSCENDENTAL = ("exp", "ln", "sin", "cos", "arcsin", "arctan")
_ORDERS = {"<": -1, r"\le": -1, ">": 1, r"\ge": 1}
_TO_SOLVE = "this may be an equation to solve"


class Finding(Struct, frozen=True):
    status: Status
    """What it would be if there were no doubt."""
    values: tuple[Value, Value] | None = None
    doubt: str | None = None
    """Why it is not certain, if it is not."""
    remark: str | None = None
    is_expansion: bool = False
    is_long_shot: bool = False
    """It guessed at a name that too often means something else for a failure to be reported."""


def examine(trees: list[Node], relation: str, place: Place) -> Finding:
    if relation in ("=", r"\approx"):
        for function, series in (trees, trees[::-1]):
            remainder = remainder_in(series)
            if remainder and any(isinstance(n, Unknown) and n.name != "e" for n in walk(series)):
                return _expansion(function, *remainder, place)
    if relation == r"\approx" and may_be_first_terms(*trees) and belongs(trees) != "surely":
        terms = series.terms if isinstance(series := usual(trees[1]), nodes.Sum) else (series,)
        return _expansion(trees[0], terms, nodes.DOTS, place)
    try:
        return _Link(trees, relation, place).examine()
    except Inconclusive as problem:
        if not any(map(_has_fractional_power, trees)):
            raise
        try:
            return _Link(trees, relation, place).with_odd_roots().examine()
        except Undecided:
            raise problem from None


def _has_fractional_power(tree: Node) -> bool:
    exponents = (part.exponent for part in walk(tree) if isinstance(part, nodes.Power))
    return any(as_quotient(unsigned(each)) for each in exponents)


def value_of(tree: Node, place: Place) -> Value:
    """The exact value if there is one, and otherwise an interval, which may be an estimate."""
    formula = in_closed_form(Lowering(place, set()).lower(tree, {}))
    if letters(formula):
        raise unknown(*sorted(letters(formula)))
    return _exact_value(formula, sampling.enclosure(formula, {}, Evaluator()))


def _expansion(function: Node, written: tuple[Node, ...], rest: Node, place: Place) -> Finding:
    lowering = Lowering(place, set())
    left, general = lowering.lower(function, {}), None
    if len(written) > 3 and unsigned(written[-2]) == nodes.DOTS:
        written, general = written[:-2], lowering.lower(written[-1], {})
    claimed = taylor.Claimed(left, [lowering.lower(term, {}) for term in written])
    if isinstance(rest, nodes.Adjacent):
        order, size = rest.factors
        claimed = claimed._replace(bound=lowering.lower(size, {}), is_strict=order == Unknown("o"))
    holds, remark = taylor.examine(claimed)
    if holds and general is not None and not _is_general_term(general, left):
        raise unsupported("the general term of this series could not be checked")
    return Finding("tested" if holds else "refuted", None, remark, is_expansion=True)


def _is_general_term(term: Formula, function: Formula) -> bool:
    for name in sorted((letters(term) - letters(function)) & COUNTERS):
        for first in (0, 1):
            series = Bound("sum", term, name, (fmpq(first), formulas.INFINITY))
            found = [*islice(sampling.samples(series, function, set(), Evaluator()), 3)]
            if found and all(holds for _, holds in found):
                return True
    return False


class _Link:
    def __init__(self, trees: list[Node], relation: str, place: Place) -> None:
        self._trees, self._relation, self._place = trees, relation, place
        first, second = ([*walk(tree)] for tree in trees)
        self._parts = parts = first + second
        self._shared = {n.name for n in first if isinstance(n, Unknown) and n in second}
        self._integrated = {p.variable for p in parts if isinstance(p, nodes.Antiderivative)}
        derivatives = [p for p in parts if isinstance(p, nodes.Derivative)]
        self._variables = self._integrated | {each.variable for each in derivatives}
        self._is_partial = any(each.is_partial for each in derivatives)
        if self._is_partial and self._variables <= set("xyz"):
            self._variables |= {"x", "y"}
        self._lowering, self._evaluator = Lowering(place, self._variables), Evaluator()

    def with_odd_roots(self) -> Self:
        self._lowering.has_odd_roots = True
        self._lowering.guesses.add("odd roots of negative numbers")
        return self

    def _sides(self, lowering: Lowering) -> tuple[Formula, Formula]:
        lowering.shared = self._shared
        bound = {name: Letter(name) for name in self._integrated}
        left, right = (in_closed_form(lowering.lower(tree, bound)) for tree in self._trees)
        if not bound:
            return left, right
        variable, *others = bound
        if others or self._relation != "=":
            raise unsupported("integrals without limits are compared in one free variable only")
        # Two antiderivatives are equal if their derivatives are.
        left, right = _slope(left, variable), _slope(right, variable)
        if variable in self._place.variables:
            point = {variable: lowering.lower(Variable(variable), {})}
            return formulas.substituted(left, point), formulas.substituted(right, point)
        return left, right

    def examine(self) -> Finding:
        with ctx.workprec(_BITS):
            left, right = self._sides(self._lowering)
            free = letters(left) | letters(right)
            found = self._throughout(left, right, free) if free else self._at_once(left, right)
        guesses = self._lowering.guesses
        doubt = found.doubt
        if guesses:
            doubt = f"this takes {' and '.join(sorted(guesses))} to have the usual meaning"
        elif self._may_be_complex(left, right):
            doubt = "this takes z to be real"
        elif found.status == "refuted" and (hedge := self._hedge(found)):
            doubt = hedge
        elif not (doubt or self._evaluator.is_rigorous):
            doubt = "this rests on a numerical estimate"
        return replace(found, doubt=doubt, is_long_shot=self._is_long_shot(found))

    def _may_be_complex(self, *sides: Formula) -> bool:
        """For a complex z, a limit has more ways in, and |z| has no derivative."""
        limits = (part for part in self._parts if isinstance(part, nodes.Limit) and not part.side)
        has_bars = self._variables == {"z"} and any(formulas.arguments_of(s, "abs") for s in sides)
        return has_bars or (any(each.variable == "z" for each in limits))

    def _hedge(self, found: Finding) -> str | None:
        for tree, value in zip(self._trees, found.values or (), strict=False):
            is_series = any(isinstance(part, nodes.BigOperator) for part in walk(tree))
            if is_series and isinstance(value, Infinity):
                return "the series diverges, though it may be summed in some other sense"
        return self._lowering.hedge

    def _is_long_shot(self, found: Finding) -> bool:
        """Among whole numbers, Φ may be Euler's function, and B may count something."""
        guesses = self._lowering.guesses
        if guesses and self._is_labelled_by_its_data():
            return True
        if not guesses or any(isinstance(part, nodes.Binder) for part in self._parts):
            return bool(self._lowering.long_shots)
        is_whole = any(isinstance(v, fmpq) and v.q == 1 for v in found.values or (ONE,))
        is_totient = r"\Phi" in guesses and not any(map(decimals_in, self._trees))
        return is_totient or ("B" in guesses and is_whole) or bool(self._lowering.long_shots)

    def _is_labelled_by_its_data(self) -> bool:
        """In `Z_{0.86}=(0.86-0.88)/0.01`, the subscript names an observation, and not a level."""
        for tree, other in (self._trees, self._trees[::-1]):
            if found := tables.variate(tree):
                data = [part.value for part in walk(other) if isinstance(part, nodes.Number)]
                return any(0 < each < 1 and each in data for each in found.numbers)
        return False

    def _at_once(self, left: Formula, right: Formula) -> Finding:
        r"""For sides with no letters. An `\approx` comes out false, and is left to `rounding`."""
        a, b = (sampling.enclosure(side, {}, self._evaluator) for side in (left, right))
        relation = self._relation
        status: Status = "refuted"
        if relation in _ORDERS and not (a < b or a > b):
            raise Inconclusive("the intervals are too wide to compare the two sides")
        if relation in _ORDERS and _ORDERS[relation] == (1 if a > b else -1):
            status = "confirmed"
        elif relation == "=" and sampling.agree(a, b):
            status = "confirmed" if self._is_proved(left, right) else "tested"
            same = next((each for each in (right, left) if isinstance(each, fmpq)), None)
            if status == "confirmed" and same is not None:
                return Finding("confirmed", (same, same))
            return Finding(status, (_rough_value(left, a), _rough_value(right, b)))
        return Finding(status, (_exact_value(left, a), _exact_value(right, b)))

    def _is_proved(self, left: Formula, right: Formula) -> bool:
        if not self._evaluator.is_rigorous:
            return False
        if left == right or formulas.infinite_sign(left):
            return left == right
        with suppress(Undecided), allowance(_PROOF_STEPS):
            difference = formulas.subtract(left, right)
            return cancelling.is_zero(difference) or scalars.equal(exactly(left), exactly(right))
        return False

    def _throughout(self, left: Formula, right: Formula, free: frozenset[str]) -> Finding:
        """For sides with letters, which have to agree at all their values."""
        if self._relation not in ("=", r"\approx"):
            raise unknown(*sorted(free))
        parameters = sorted(free - self._variables)
        doubt = sampling.assumption(parameters)
        is_costly = formulas.has_operator(left) or formulas.has_operator(right)
        every = sampling.samples(left, right, self._variables, self._evaluator)
        found = [*islice(every, 1)]
        if found and found[0][1] and self._is_proved(left, right):
            return Finding("confirmed", None, doubt or self._jump_in(left, right))
        found += islice(every, _ENOUGH_SAMPLES - 1)
        if len(found) < _ENOUGH_SAMPLES:
            raise unsupported("too few points were found at which both sides have a value")
        # A function with no branches that is not zero somewhere is zero on no stretch at all.
        has_failed = not (parameters or is_costly or any(holds for _, holds in found))
        if not has_failed or smoothness.has_branches(formulas.call("+", left, right)):
            found += islice(every, _COSTLY_SAMPLES - len(found) if is_costly else None)
        if all(holds for _, holds in found):
            return Finding("tested", None, doubt)
        failures = [sample for sample, holds in found if not holds]
        if self._holds_if_rounded(failures):
            return Finding("rounded", None, doubt)
        if len(failures) < len(found) and not parameters:
            raise unsupported("this holds on a part of its domain only: give the range with {for}")
        if len(failures) < len(found) or self._relation != "=":
            raise unknown(*sorted(free))
        self._require_identity(left, right, parameters, failures)
        return Finding("refuted", None, doubt, _witness(failures[0], bool(self._integrated)))

    def _jump_in(self, *sides: Formula) -> str | None:
        """An arctangent jumps at a pole of its argument, where the integrand need not."""
        if not self._integrated:
            return None
        angles = (u for side in sides for u in formulas.arguments_of(side, "arctan"))
        jumps = any(smoothness.poles(u, name) for u in angles for name in self._integrated)
        return "this holds only between the points at which the arctangent jumps" if jumps else None

    def _holds_if_rounded(self, failures: list[Sample]) -> bool:
        given, results = (decimals_in(tree) for tree in self._trees)
        new = {
            each.digits for each in results if significant_digits(each) > 1 and each not in given
        }
        if not new:
            return False
        _, right = self._sides(Lowering(self._place, self._variables, new))
        return all(a.overlaps(sampling.enclosure(right, at, Evaluator())) for at, a, _ in failures)

    def _require_identity(
        self, left: Formula, right: Formula, parameters: list[str], failures: list[Sample]
    ) -> None:
        """Raises unless the sides, which differ at every sample, were meant to agree at all."""
        functions = [part for part in self._parts if isinstance(part, Primed | Reference)]
        has_prime = any(isinstance(part, Primed) for part in functions)
        if not (letters(left) and letters(right)):
            # `f'(x)=0` asks for x, unless the sides are a constant apart or it is like `y'+y=0`.
            if has_prime and len(functions) > 2:
                return
            if parameters:
                raise unknown(*parameters)
            first, *others = (each.left - each.right for each in failures)
            if not (self._integrated or all(each.overlaps(first) for each in others)):
                raise Undecided("not-asserted", _TO_SOLVE)
        elif parameters and not (has_prime or self._is_for_all(parameters, left, right, failures)):
            raise unknown(*parameters)

    def _is_for_all(
        self, parameters: list[str], left: Formula, right: Formula, failures: list[Sample]
    ) -> bool:
        """Whether the link is meant for all values of these letters, and not for just some."""
        if not any(isinstance(part, nodes.Binder) for part in self._parts):
            return False
        constants = CONSTANT_LETTERS | (set("stuvr") if self._is_partial else set())
        if self._variables and not constants.issuperset(parameters):
            return False
        is_plain = self._variables or _is_power_series(left, right)
        are_on_both_sides = letters(left) & letters(right) >= set(parameters)
        return bool(is_plain and are_on_both_sides) or sampling.is_one_slip(left, right, failures)


def _is_power_series(*sides: Formula) -> bool:
    """Whether a series is set equal to a transcendental function, which is hardly ever solved."""
    series = [each for each in sides if isinstance(each, Bound) and each.operator == "sum"]
    is_endless = len(series) == 1 and series[0].ends[1] == formulas.INFINITY
    return is_endless and any(formulas.arguments_of(each, *_TRANSCENDENTAL) for each in sides)


def _slope(side: Formula, variable: str) -> Formula:
    """The derivative of one side of an equation between antiderivatives."""
    if variable not in letters(side):
        raise Undecided("not-asserted", f"one side is not a function of {variable}")
    slope = formulas.derivative(side, variable)
    constants = letters(side) - letters(slope) - {variable}
    if not all(name.partition("_")[0] in _CONSTANTS_OF_INTEGRATION for name in constants):
        raise unknown(*sorted(constants))
    guard = formulas.substituted(_without_integrals(side), dict.fromkeys(constants, ONE))
    return formulas.call("where", slope, guard)


def _without_integrals(formula: Formula) -> Formula:
    """What is left has a value only where the written part of the antiderivative has one."""
    if isinstance(formula, formulas.Apply):
        return formulas.call(formula.function, *map(_without_integrals, formula.operands))
    is_open = isinstance(formula, Bound) and formula.operator == "antiderivative"
    return ONE if is_open else formula


def _witness(sample: Sample, is_slope: bool) -> str:
    point = ", ".join(f"{name}={value}" for name, value in sample.point.items())
    a, b = (each.str(5, radius=False) for each in (sample.left, sample.right))
    return f"at {point}, {'their derivatives' if is_slope else 'the sides'} are {a} and {b}"


def _rough_value(formula: Formula, enclosure: arb) -> Value:
    if isinstance(formula, fmpq | Irrational):
        return formula
    if not enclosure.is_finite():
        return Infinity(1 if enclosure > 0 else -1)
    return Irrational(acb(enclosure), None, None)


def _exact_value(formula: Formula, enclosure: arb) -> Value:
    with suppress(Undecided), allowance(_PROOF_STEPS):
        return tidily(formula)
    return _rough_value(formula, enclosure)

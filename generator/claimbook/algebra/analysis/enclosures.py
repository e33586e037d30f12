"""The value of a formula at a point, as an interval. Where it has none, the interval is not finite.

Every function here is either analytic on the whole of a complex box or gives no finite value on it.
Arb's integrator needs exactly that: a square root that ignored its branch cut would make it return
a narrow interval that is wrong.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from operator import itemgetter

from flint import acb, arb, ctx, fmpq

from claimbook.algebra.analysis import estimates, quadrature, rationals, smoothness
from claimbook.algebra.analysis.estimates import Diverges, Real
from claimbook.algebra.analysis.formulas import (
    Apply,
    Bound,
    Formula,
    Letter,
    arguments_of,
    derivative,
    has_operator,
    infinite_sign,
    letters,
    slope_of,
)
from claimbook.algebra.errors import Inconclusive, unsupported
from claimbook.algebra.limits import spend

Point = Mapping[str, acb]
Function = Callable[[Point], acb]
_NO_VALUE = acb(arb.nan(), arb.nan())
_INTEGRAL_BITS = 100
_ESTIMATE_BITS = 1000
"""Limits are estimated from values that nearly cancel."""
_MOST_EVALUATIONS = 6000


def _sign(z: acb) -> acb:
    if z.is_zero():
        return z
    return acb(1) if z.real > 0 else acb(-1) if z.real < 0 else _NO_VALUE


def _absolute(z: acb) -> acb:
    return acb(abs(z.real)) if z.imag.is_zero() else z * _sign(z)


def _power(base: acb, exponent: acb) -> acb:
    if base.real > 0 or (exponent.is_exact() and exponent.imag == 0 and exponent.real.is_integer()):
        return base**exponent
    return base if base.is_zero() and exponent.real > 0 else _NO_VALUE


def _arcsin(z: acb) -> acb:
    return z.asin() if abs(z.real) < 1 or z in (1, -1) else _NO_VALUE


def _floor(z: acb) -> acb:
    whole = z.real.floor()
    is_clear = whole.is_exact() and (z.imag.is_zero() or z.real > whole)
    return acb(whole) if is_clear else _NO_VALUE


def _choice(order: str, test: Function, then: Function, otherwise: Function) -> Function:
    def chosen(point: Point) -> acb:
        sign = _sign(test(point))
        if not sign.is_finite():
            return _NO_VALUE
        return (then if sign == 1 or (sign == 0 and order == "≥") else otherwise)(point)

    return chosen


def _of_reals(function: Callable[[arb], arb]) -> Callable[[acb], acb]:
    return lambda z: acb(function(z.real)) if z.imag.is_zero() else _NO_VALUE


_FUNCTIONS: dict[str, Callable[..., acb]] = {
    "+": acb.__add__,
    "*": lambda a, b: a * b if a.is_finite() and b.is_finite() else _NO_VALUE,
    "^": lambda a, b: _power(a, b) if a.is_finite() else _NO_VALUE,
    "where": lambda value, guard: value if guard.is_finite() else _NO_VALUE,
    "likely": lambda value: value,
    "about": lambda value, margin: value + arb(0, margin.real.upper()),
    "floor": _floor,
    "pi": acb.pi,
    "infinity": lambda: _NO_VALUE,
    "ln": lambda z: z.log() if z.real > 0 else _NO_VALUE,
    "abs": _absolute,
    "sign": _sign,
    "arcsin": _arcsin,
    "arctan": lambda z: z.atan() if abs(z.imag) < 1 or abs(z.real) > 0 else _NO_VALUE,
    "erfinv": _of_reals(arb.erfinv),
    "zeta": _of_reals(arb.zeta),
    **{name: getattr(acb, name) for name in ("exp", "sin", "cos", "erf", "gamma", "digamma")},
}
_STEPS = {"gamma": 20, "zeta": 500, "erf": 20, "erfinv": 100}
"""What these functions cost from the budget. Any other costs one step."""


def _applied(formula: Apply, operands: list[Function]) -> Function:
    if formula.function in (">", "≥"):
        return _choice(formula.function, *operands)
    function = _FUNCTIONS[formula.function]
    if not operands:
        return lambda _: function()
    first, last = operands[0], operands[-1]
    if len(operands) == 1:
        return lambda point: function(first(point))
    if formula.function == "^" and isinstance(n := formula.operands[1], fmpq) and n.q == 1:
        whole = acb(n)  # so the base may have any sign
        return lambda point: base**whole if (base := first(point)).is_finite() else _NO_VALUE
    return lambda point: function(first(point), last(point))


def _once(constant: Function) -> Function:
    """For a part with no letters, such as the root of 2π: it is computed once at each precision."""
    known: dict[int, acb] = {}

    def at(point: Point) -> acb:
        if (bits := ctx.prec) not in known:
            known[bits] = constant(point)
        return known[bits]

    return at


class Evaluator:
    """Compiles each formula once, and notes whether all its values so far are rigorous."""

    def __init__(self) -> None:
        self.is_rigorous = True
        """False once a value has been extrapolated, so that its interval is only likely."""
        self._estimating = 0
        """How many estimates are in progress, one inside another."""
        self._known: dict[int, tuple[Formula, Function]] = {}

    def value(self, formula: Formula, point: Point) -> acb:
        """Raises `Diverges` if the formula is an integral, a sum or a limit that is infinite."""
        if sign := infinite_sign(formula):
            raise Diverges(sign)
        if isinstance(formula, Bound):
            return self._bound(formula, self._paid(formula.body), point)
        return self._paid(formula)(point)

    def _paid(self, formula: Formula) -> Function:
        """The compiled formula, which pays for each of its calls from the budget."""
        if id(formula) in self._known:
            return self._known[id(formula)][1]
        names: list[str] = []
        function = self._compiled(formula, names)
        cost, is_certain = 1 + sum(_STEPS.get(name, 1) for name in names), "likely" not in names

        def paid(point: Point) -> acb:
            spend(cost)
            self.is_rigorous &= is_certain
            return function(point)

        self._known[id(formula)] = formula, paid
        return paid

    def along(self, formula: Formula, name: str, point: Point) -> Real:
        """The formula as a function of one letter, whose result is NaN where it has no value."""
        function = self._paid(formula)

        def at(x: arb) -> arb:
            value = function({**point, name: acb(x)})
            return value.real if value.is_finite() else arb.nan()

        return at

    def _compiled(self, formula: Formula, names: list[str]) -> Function:
        """The formula as a Python function. Each function that it applies is added to `names`."""
        if isinstance(formula, Apply):
            spend(8)
            names.append(formula.function)
            operands = []
            for each in formula.operands:
                operand = self._compiled(each, names)
                is_constant = type(each) is Apply and not (each.free or each.has_operator)
                operands.append(_once(operand) if is_constant and formula.free else operand)
            return _applied(formula, operands)
        if isinstance(formula, Letter):
            return itemgetter(formula.name)
        if isinstance(formula, Bound):
            body = self._paid(formula.body)
            return lambda point: self._finite(formula, body, point)
        if isinstance(formula, fmpq) and formula.q != 1:
            with ctx.workprec(_ESTIMATE_BITS):
                number = acb(formula)
        else:
            number = acb(formula) if isinstance(formula, fmpq) else formula.ball
        return lambda _: number

    def _finite(self, formula: Bound, body: Function, point: Point) -> acb:
        try:
            return self._bound(formula, body, point)
        except Diverges:
            return _NO_VALUE

    def end(self, end: Formula, point: Point) -> arb:
        if sign := infinite_sign(end):
            return arb.pos_inf() if sign > 0 else arb.neg_inf()
        value = self._paid(end)(point)
        if not value.is_finite():
            raise Inconclusive("a limit here has no real value")
        return value.real

    def _bound(self, formula: Bound, body: Function, point: Point) -> acb:
        at = self.along(formula.body, formula.variable, point)
        if formula.operator == "antiderivative":
            raise unsupported("an integral without limits has no one value")
        low, high = (self.end(end, point) for end in formula.ends)
        is_finite = low.is_finite() and high.is_finite()
        if formula.operator in ("sum", "prod") and is_finite:
            return acb(_fold(formula.operator, at, _whole(low), _whole(high)))
        is_alone = not self._estimating and not has_operator(formula.body)
        if formula.operator == "integral" and is_finite and is_alone:
            found = _integral(lambda z: body({**point, formula.variable: z}), low, high)
            if found.is_finite() and found.rad() < fmpq(1, 10**20) * (1 + abs(found.mid())):
                return acb(found)
        self.is_rigorous = False
        self._estimating += 1
        try:
            with ctx.workprec(_ESTIMATE_BITS if self._estimating == 1 else ctx.prec):
                ends = (self.end(end, point) for end in formula.ends)
                return acb(self._estimate(formula, point, *ends))
        finally:
            self._estimating -= 1

    def _estimate(self, formula: Bound, point: Point, low: arb, high: arb) -> arb:
        body, name = formula.body, formula.variable
        at = self.along(body, name, point)
        match formula.operator:
            case "integral":
                return self._quadrature(formula, point, low, high)
            case "sum" | "prod" if high > 0 and not arguments_of(body, "floor"):
                return (_series if formula.operator == "sum" else _product)(at, _whole(low))
            case "sequence" if has_operator(body):
                return estimates.extrapolated(at)
            case "sequence":
                return estimates.limit(at, low, 0, is_whole=True)
            case "limit":
                near = low + arb(2) ** -100 if low.is_finite() else arb(2) ** 100
                angles = (
                    u for u in arguments_of(body, "sin", "cos") if letters(u) <= {name, *point}
                )
                if any(abs(self.along(u, name, point)(near)) > 1e6 for u in angles):
                    raise Inconclusive("this oscillates, so a few values say nothing of its limit")
                return estimates.limit(at, low, _whole(high), is_whole=False)
        raise unsupported("this range can't be analysed")

    def _quadrature(self, formula: Bound, point: Point, low: arb, high: arb) -> arb:
        if low > high:
            try:
                return -self._quadrature(formula, point, high, low)
            except Diverges as divergence:
                raise Diverges(-divergence.sign) from None
        body, name, known = formula.body, formula.variable, {formula.variable, *point}
        angles = (u for u in arguments_of(body, "sin", "cos") if letters(u) <= known)
        slopes = filter(None, (slope_of(u, name) for u in angles if name in letters(u)))
        return quadrature.integral(
            self.along(body, name, point),
            [low, *self._cuts(formula, point, low, high), high],
            [abs(self.end(slope, point)) for slope in slopes],
        )

    def _cuts(self, formula: Bound, point: Point, low: arb, high: arb) -> list[arb]:
        """Poles, corners and peaks, which quadrature copes with only at the end of a range."""
        body, name, found = formula.body, formula.variable, list[arb]()
        is_finite = low.is_finite() and high.is_finite()
        peaks = [] if is_finite else arguments_of(body, "^")
        for each in smoothness.critical(body, name) + peaks:
            if letters(each) == {name} and (quotient := rationals.quotient_of(each)):
                found += map(arb, smoothness.real_roots(quotient[0]))
            elif is_finite and letters(each) <= {name, *point} and not has_operator(each):
                # Where it only touches zero, its slope changes sign.
                is_outermost = self._estimating == 1
                for scanned in (each, derivative(each, name)) if is_outermost else (each,):
                    found += smoothness.sign_changes(self.along(scanned, name, point), low, high)
        inside = sorted((x for x in found if low < x < high), key=lambda x: x.mid())
        return [x for at, x in enumerate(inside) if not at or x - inside[at - 1] > 1e-30]


def _series(term: Real, first: int) -> arb:
    try:
        return estimates.series(term, first)
    except Inconclusive:
        with suppress(Inconclusive, Diverges):
            return quadrature.slow_series(term, first)
        raise


def _product(factor: Real, first: int) -> arb:
    try:
        return _series(lambda n: factor(n).log(), first).exp()
    except Diverges as divergence:
        if divergence.sign > 0:
            raise
        return arb(0)


def _whole(number: arb) -> int:
    if not (number.is_exact() and number.is_integer() and abs(number) < 10**6):
        raise Inconclusive("the limits of a sum must be whole numbers of moderate size")
    return int(number.unique_fmpz() or 0)


def _fold(operator: str, term: Callable[[arb], arb], first: int, last: int) -> arb:
    if last < first - 1:
        raise Inconclusive("this range runs backwards")
    total = arb(operator == "prod")
    for index in range(first, last + 1):
        total = total * term(arb(index)) if operator == "prod" else total + term(arb(index))
    return total


def _integral(function: Callable[[acb], acb], low: arb, high: arb) -> arb:
    """A rigorous interval, which is finite only if the function is analytic all along the range."""
    for end in (low, high):
        if not function(acb(end + arb(0, 1e-25))).is_finite():
            return arb.nan()
    failure: list[Exception] = []

    def integrand(z: acb, is_analytic: bool) -> acb:
        # On a real interval, |x| has a bound but is not analytic. Off the line it has neither.
        z = acb(z.real, z.imag + arb(0, 1e-60)) if is_analytic else z
        # An exception can't pass through Arb, so it is kept until Arb returns.
        try:
            return _NO_VALUE if failure else function(z)
        except Exception as problem:
            failure.append(problem)
            return _NO_VALUE

    with ctx.workprec(_INTEGRAL_BITS):
        found = acb.integral(integrand, low, high, eval_limit=_MOST_EVALUATIONS, depth_limit=200)
    if failure:
        raise failure[0]
    return found.real if found.is_finite() else arb.nan()

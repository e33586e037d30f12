"""The value of a formula at a point, as an interval. Where it has none, the interval is not finite.

Every function here is either analytic on the whole of a complex box or gives no finite value on it.
Arb's integrator needs exactly that: a square root that ignored its branch cut would make it return
a narrow interval that is wrong.
"""

from collections.abc import Callable, Mapping

from flint import acb, arb, ctx, fmpq

from claimbook.algebra.analysis import estimates
from claimbook.algebra.analysis.estimates import Diverges
from claimbook.algebra.analysis.formulas import (
    Apply,
    Bound,
    Formula,
    Letter,
    has_operator,
    infinite_sign,
)
from claimbook.algebra.errors import Inconclusive, unsupported
from claimbook.algebra.limits import spend

Point = Mapping[str, acb]
Function = Callable[[Point], acb]
_NO_VALUE = acb(arb.nan(), arb.nan())
_INTEGRAL_BITS = 100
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


def _of_reals(function: Callable[[arb], arb]) -> Callable[[acb], acb]:
    return lambda z: acb(function(z.real)) if z.imag.is_zero() else _NO_VALUE


_FUNCTIONS: dict[str, Callable[..., acb]] = {
    "+": acb.__add__,
    "*": lambda a, b: a * b if a.is_finite() and b.is_finite() else _NO_VALUE,
    "^": lambda a, b: _power(a, b) if a.is_finite() else _NO_VALUE,
    "where": lambda value, guard: value if guard.is_finite() else _NO_VALUE,
    "pi": acb.pi,
    "infinity": lambda: _NO_VALUE,
    "ln": lambda z: z.log() if z.real > 0 else _NO_VALUE,
    "abs": _absolute,
    "sign": _sign,
    "arcsin": _arcsin,
    "arctan": lambda z: z.atan() if abs(z.imag) < 1 or abs(z.real) > 0 else _NO_VALUE,
    "erfinv": _of_reals(arb.erfinv),
    "zeta": _of_reals(arb.zeta),
    **{name: getattr(acb, name) for name in ("exp", "sin", "cos", "erf", "gamma")},
}
_COSTLY = {"gamma": 20, "zeta": 500, "erf": 20, "erfinv": 100}


def _parts(formula: Formula) -> list[Formula]:
    if isinstance(formula, Bound):
        return [formula, *_parts(formula.body)]
    operands = formula.operands if isinstance(formula, Apply) else ()
    return [formula, *(part for each in operands for part in _parts(each))]


class Evaluator:
    def __init__(self) -> None:
        self.is_rigorous = True
        """False once a value has been extrapolated, so that its interval is only likely."""
        self._estimating = 0

    def value(self, formula: Formula, point: Point) -> acb:
        """Raises `Diverges` if the formula is an integral, a sum or a limit that is infinite."""
        if sign := infinite_sign(formula):
            raise Diverges(sign)
        if isinstance(formula, Bound):
            return self._bound(formula, self._paid(formula.body), point)
        return self._paid(formula)(point)

    def _paid(self, formula: Formula) -> Function:
        function = self._compiled(formula)
        cost = 1 + sum(_COSTLY.get(p.function, 1) for p in _parts(formula) if isinstance(p, Apply))

        def paid(point: Point) -> acb:
            spend(cost)
            return function(point)

        return paid

    def _compiled(self, formula: Formula) -> Function:
        match formula:
            case Letter(name):
                return lambda point: point[name]
            case Apply(name, operands):
                function, parts = _FUNCTIONS[name], [self._compiled(each) for each in operands]
                if len(parts) == 2:
                    first, second = parts
                    return lambda point: function(first(point), second(point))
                return lambda point: function(*[part(point) for part in parts])
            case Bound():
                body = self._paid(formula.body)
                return lambda point: self._finite(formula, body, point)
        number = acb(formula)
        return lambda _: number

    def _finite(self, formula: Bound, body: Function, point: Point) -> acb:
        try:
            return self._bound(formula, body, point)
        except Diverges:
            return _NO_VALUE

    def _end(self, end: Formula, point: Point) -> arb:
        if sign := infinite_sign(end):
            return arb.pos_inf() if sign > 0 else arb.neg_inf()
        value = self._paid(end)(point)
        if not value.is_finite():
            raise Inconclusive("a limit here has no real value")
        return value.real

    def _bound(self, formula: Bound, body: Function, point: Point) -> acb:
        def at(x: arb) -> arb:
            value = body({**point, formula.variable: acb(x)})
            return value.real if value.is_finite() else arb.nan()

        if formula.operator == "antiderivative":
            raise unsupported("an integral without limits has no one value")
        low, high = (self._end(end, point) for end in formula.ends)
        is_finite = low.is_finite() and high.is_finite()
        is_nested = has_operator(formula.body)
        if formula.operator in ("sum", "prod") and is_finite:
            return acb(_fold(formula.operator, at, _whole(low), _whole(high)))
        if formula.operator == "integral" and is_finite and not is_nested and not self._estimating:
            found = _integral(lambda z: body({**point, formula.variable: z}), low, high)
            if found.is_finite() and found.rad() < fmpq(1, 10**20) * (1 + abs(found.mid())):
                return acb(found)
        self.is_rigorous = False
        self._estimating += 1
        try:
            return self._estimate(formula, at, low, high)
        finally:
            self._estimating -= 1

    def _estimate(self, formula: Bound, at: Callable[[arb], arb], low: arb, high: arb) -> acb:
        match formula.operator:
            case "integral":
                return acb(estimates.integral(at, low, high))
            case "sum" if high > 0:
                return acb(estimates.series(at, _whole(low)))
            case "prod" if high > 0:
                return acb(self._product(at, _whole(low)))
            case "sequence" if has_operator(formula.body):
                return acb(estimates.extrapolated(at))
            case "limit" | "sequence":
                is_whole = formula.operator == "sequence"
                return acb(estimates.limit(at, low, _whole(high), is_whole=is_whole))
        raise unsupported("this range can't be analysed")

    @staticmethod
    def _product(factor: Callable[[arb], arb], first: int) -> arb:
        try:
            return estimates.series(lambda n: factor(n).log(), first).exp()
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
    """Rigorous. It is not finite unless the function is analytic all along the range."""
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

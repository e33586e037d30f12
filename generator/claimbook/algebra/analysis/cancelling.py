"""Proofs that a formula is zero wherever it has a value.

The formula becomes a quotient of polynomials in *generators*: letters, exponentials, tangents of
half angles, logarithms of irreducible factors, and their roots. If the numerator vanishes for every
possible sign of those factors, the formula is zero. If it does not, nothing is known.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from math import comb

from flint import arb, fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from claimbook.algebra.analysis.enclosures import Evaluator
from claimbook.algebra.analysis.formulas import (
    HALF,
    PI,
    Apply,
    Formula,
    Letter,
    call,
    letters,
    over,
    power,
    subtract,
    times,
)
from claimbook.algebra.limits import spend

_MOST_GENERATORS = 20
_MOST_SIGNS = 5
_MOST_DEGREE = 240
_RING = fmpq_mpoly_ctx.get(("g", _MOST_GENERATORS), "lex")
_ONE = _RING.constant(1)
Ratio = tuple[fmpq_mpoly, fmpq_mpoly]


class _GiveUp(Exception):
    """The formula is too large, or has a function that no generator stands for."""


class _Refine(Exception):
    """A generator such as exp(x) has to be replaced by a root of itself, such as exp(x/2)."""


def _ratio(top: fmpq_mpoly, bottom: fmpq_mpoly = _ONE) -> Ratio:
    """In lowest terms. A denominator of 1 is `_ONE` itself, which is quick to test for."""
    spend(5 + len(top) * len(bottom))
    if bottom.is_zero() or max(top.total_degree(), bottom.total_degree()) > _MOST_DEGREE:
        raise _GiveUp
    if bottom.is_constant():
        return top if bottom.is_one() else top / bottom.leading_coefficient(), _ONE
    common = top.gcd(bottom)
    if not common.is_one():
        top, bottom = top / common, bottom / common
    if (lead := bottom.leading_coefficient()) != 1:
        top, bottom = top / lead, bottom / lead
    return top, _ONE if bottom.is_one() else bottom


def _plus(a: Ratio, b: Ratio) -> Ratio:
    spend((len(a[0]) + len(a[1])) * (len(b[0]) + len(b[1])))
    if a[1] is b[1] is _ONE:
        return a[0] + b[0], _ONE
    return _ratio(a[0] * b[1] + b[0] * a[1], a[1] * b[1])


def _times(a: Ratio, b: Ratio) -> Ratio:
    spend(len(a[0]) * len(b[0]) + len(a[1]) * len(b[1]))
    if a[1] is _ONE and (b[1] is _ONE or (a[0].is_constant() and not a[0].is_zero())):
        return a[0] * b[0], b[1]
    return _ratio(a[0] * b[0], a[1] * b[1])


def _power(base: Ratio, count: int) -> Ratio:
    if abs(count) > _MOST_DEGREE:
        raise _GiveUp
    top, bottom = base if count >= 0 else _ratio(base[1], base[0])
    if abs(count) == 1:
        return top, bottom
    size = max(len(top), len(bottom))
    if size > 1:
        spend(comb(size + abs(count) - 1, abs(count)) * size)
    if abs(count) * max(top.total_degree(), bottom.total_degree()) > _MOST_DEGREE:
        raise _GiveUp
    return top ** abs(count), _ONE if bottom is _ONE else bottom ** abs(count)


def _number(value: fmpq | int) -> Ratio:
    return _RING.constant(value), _ONE


def _terms(ratio: Ratio) -> Iterator[tuple[fmpq, Ratio]]:
    if len(ratio[0]) == 1:
        number = ratio[0].leading_coefficient()
        yield number, (ratio[0] / number, ratio[1])
        return
    for powers, number in ratio[0].terms():
        yield number, _ratio(_RING.from_dict({powers: 1}), ratio[1])


class _Field:
    """The generators of one attempt, which takes each factor to have a given sign."""

    def __init__(self, units: dict[str, fmpq], signs: tuple[int, ...]) -> None:
        self._units = units
        """For each exponential or angle, the smallest multiple of it that occurs: `_steps`."""
        self._given = signs
        self._generators: dict[Hashable, fmpq_mpoly] = {}
        self._known: dict[Hashable, tuple[Formula, Ratio]] = {}
        self._positive: set[int] = set()
        self._logarithms: dict[str, fmpq_mpoly] = {}
        """For the logarithm of a factor, the absolute value of that factor."""
        self._exponents: dict[str, Ratio] = {}
        """For each generator that is an exponential, its exponent."""
        self._roots: list[tuple[fmpq_mpoly, int, fmpq_mpoly]] = []
        """Each generator that is a root, with its index and its radicand."""
        self.signs: dict[str, int] = {}
        """The factors whose sign was needed, each with the one that it was given."""
        self.has_value = True
        """False if these signs make the argument of a logarithm or a root negative."""

    def _generator(self, key: Hashable, *, is_positive: bool = False) -> fmpq_mpoly:
        if key not in self._generators:
            if len(self._generators) == _MOST_GENERATORS:
                raise _GiveUp
            self._positive.update([len(self._generators)] if is_positive else [])
            self._generators[key] = _RING.gen(len(self._generators))
        return self._generators[key]

    def _steps(self, key: str, number: fmpq) -> int:
        """How many times the unit of this generator goes into the number."""
        # The exponential of a logarithm has to be a whole root of what it is the logarithm of.
        unit = self._units.setdefault(key, fmpq(1) if key in self._logarithms else abs(number))
        if (steps := number / unit).q != 1:
            self._units[key] = unit / steps.q
            raise _Refine if steps.q <= _MOST_DEGREE else _GiveUp
        return int(steps.p)

    def of(self, formula: Formula) -> Ratio:
        if not isinstance(formula, Apply):
            return _number(formula) if isinstance(formula, fmpq) else self._computed(formula)
        if formula.function in ("+", "*"):
            a, b = formula.operands
            return (_plus if formula.function == "+" else _times)(self.of(a), self.of(b))
        # A derivative shares its parts with the function. Identities are quicker than hashes.
        key = (formula.function, *map(id, formula.operands))
        if key not in self._known:
            self._known[key] = formula, self._computed(formula)
        return self._known[key][1]

    def _computed(self, formula: Formula) -> Ratio:
        match formula:
            case Letter(name):
                return self._generator(name), _ONE
            case Apply("pi"):
                return self._generator(PI, is_positive=True), _ONE
            case Apply("where", (value, _)):
                return self.of(value)
            case Apply("^", (base, fmpq() as exponent)) if exponent.q == 1:
                return _power(self.of(base), int(exponent.p))
            case Apply("^", (base, exponent)):
                return self._raised(self.of(base), exponent)
            case Apply("exp", (inner,)):
                return self._exp(self.of(inner))
            case Apply("ln", (inner,)):
                return self._log(self.of(inner))
            case Apply("abs" | "sign" as function, (inner,)):
                ratio = self.of(inner)
                signum = _number(self._sign(*self._factors(ratio)))
                return _times(signum, ratio) if function == "abs" else signum
            case Apply("sin" | "cos" as function, (inner,)):
                cos, sin = self._turn(self.of(inner))
                self._known["cos", id(inner)] = formula, cos
                self._known["sin", id(inner)] = formula, sin
                return sin if function == "sin" else cos
            case Apply(function, (inner,)):
                return self._special(function, inner)
        raise _GiveUp

    def _raised(self, base: Ratio, exponent: Formula) -> Ratio:
        if base[0].is_zero() and isinstance(exponent, fmpq):
            return base
        is_number = not (isinstance(exponent, fmpq) or letters(exponent))
        if is_number and self._sign(*self._factors(base)) < 0:
            raise _GiveUp  # the exponent may be a whole number in disguise
        return self._exp(_times(self.of(exponent), self._log(base)))

    def _factors(self, ratio: Ratio) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
        spend(20 * (len(ratio[0]) + len(ratio[1])))
        above, tops = self.reduced(ratio[0]).factor()
        if ratio[1] is _ONE:
            return above, tops
        below, bottoms = ratio[1].factor()
        return above / below, [*tops, *((factor, -count) for factor, count in bottoms)]

    def _sign_of_factor(self, factor: fmpq_mpoly) -> int:
        if factor.is_constant() or all(
            number > 0 and self._is_never_negative(powers) for powers, number in factor.terms()
        ):
            return 1
        at = len(self.signs)
        return self.signs.setdefault(str(factor), self._given[at] if at < len(self._given) else 1)

    def _is_never_negative(self, powers: Sequence[int]) -> bool:
        """Whether every generator with an odd power in this monomial is positive."""
        in_use = enumerate(powers[: len(self._generators)])
        return all(power % 2 == 0 or at in self._positive for at, power in in_use)

    def _sign(self, number: fmpq, factors: list[tuple[fmpq_mpoly, int]]) -> int:
        sign = (number > 0) - (number < 0)
        for factor, count in factors:
            sign *= self._sign_of_factor(factor) if count % 2 else 1
        return sign

    def _log(self, ratio: Ratio) -> Ratio:
        number, factors = self._factors(ratio)
        self.has_value &= self._sign(number, factors) > 0
        if not number or number.height_bits() > 48:
            raise _GiveUp
        for part, sign in ((number.p, 1), (number.q, -1)):
            factors += [(_ONE * prime, sign * count) for prime, count in abs(part).factor()]
        total = _number(0)
        for factor, count in factors:
            logarithm = self._exponents.get(str(factor))
            if logarithm is None:
                logarithm = self._generator(("ln", str(factor))), _ONE
                self._logarithms[str(logarithm)] = factor * self._sign_of_factor(factor)
            total = _plus(total, _times(_number(count), logarithm))
        return total

    def _exp(self, ratio: Ratio) -> Ratio:
        result = _number(1)
        for number, term in _terms(ratio):
            key = str(term)
            steps, unit = self._steps(key, number), self._units[key]
            is_new = ("exp", key) not in self._generators
            root = self._generator(("exp", key), is_positive=True)
            self._exponents[str(root)] = _times(term, _number(unit))
            if is_new and key in self._logarithms:
                if unit.p != 1:
                    raise _GiveUp
                self._roots.append((root, int(unit.q), self._logarithms[key]))
            result = _times(result, _power((root, _ONE), steps))
        return result

    def _turn(self, angle: Ratio) -> tuple[Ratio, Ratio]:
        """The cosine and the sine, by the addition formulas."""
        turns: list[tuple[Ratio, Ratio]] = []
        for number, term in _terms(angle):
            if term == (self._generators.get(PI), _ONE) and (12 * number).q == 1:
                steps, (c, s) = self._part_of_turn(number)
            else:
                steps = self._steps(f"tan{term}", number)
                t = self._generator(("tan", str(term)))
                c, s = _ratio(1 - t * t, 1 + t * t), _ratio(2 * t, 1 + t * t)
            if abs(steps) > _MOST_DEGREE:
                raise _GiveUp
            s = s if steps > 0 else (-s[0], s[1])
            turns += [(c, s)] * abs(steps)
        cos, sin = turns.pop() if turns else (_number(1), _number(0))
        for c, s in turns:
            cos, sin = (
                _plus(_times(cos, c), _times(sin, (-s[0], s[1]))),
                _plus(_times(sin, c), _times(cos, s)),
            )
            if self._roots:
                cos, sin = (_ratio(self.reduced(top), bottom) for top, bottom in (cos, sin))
        return cos, sin

    def _part_of_turn(self, number: fmpq) -> tuple[int, tuple[Ratio, Ratio]]:
        """A multiple of π as so many right angles, or else as so many twelfths of π."""
        if (2 * number).q == 1:
            return int((2 * number).p % 4), (_number(0), _number(1))
        two, three = (self.of(power(fmpq(n), HALF))[0] for n in (2, 3))
        twelfth = _ratio(two * (three + 1) / 4), _ratio(two * (three - 1) / 4)
        return int((12 * number).p % 24), twelfth

    def _special(self, function: str, inner: Formula) -> Ratio:
        ratio = self.of(inner)
        if function == "gamma":
            return self._gamma(ratio)
        if function == "zeta" and isinstance(inner, fmpq) and inner in range(2, 41, 2):
            n = int(inner.p)
            size = abs(fmpq.bernoulli(n)) * 2 ** (n - 1) / arb.fac_ui(n).unique_fmpz()
            return self.of(times(size, power(PI, inner)))
        if function in ("arcsin", "arctan") and not letters(inner):
            twelfths = (
                Evaluator().value(call(function, inner), {}).real * 12 / arb.pi()
            ).unique_fmpz()
            if twelfths is not None:
                angle = times(fmpq(twelfths, 12), PI)
                sine = call("sin", angle)
                image = sine if function == "arcsin" else over(sine, call("cos", angle))
                if is_zero(subtract(image, inner)):
                    return self.of(angle)
        is_odd = function in ("arcsin", "arctan", "erf", "erfinv")
        if is_odd and ratio[0].is_zero():
            return ratio
        sign = -1 if is_odd and ratio[0].leading_coefficient() < 0 else 1
        return sign * self._generator((function, str(sign * ratio[0]), str(ratio[1]))), _ONE

    def _gamma(self, ratio: Ratio) -> Ratio:
        """Shifted by whole numbers, so that Γ(x+1) and Γ(x) have one generator."""
        if not ratio[1].is_one():
            raise _GiveUp
        shift = int(ratio[0].to_dict().get((0,) * _MOST_GENERATORS, fmpq(0)).ceil()) - 1
        base = ratio[0] - shift
        if abs(shift) > _MOST_DEGREE:
            raise _GiveUp
        if base.is_one() or (2 * base).is_one():
            result = _number(1) if base.is_one() else self.of(power(PI, HALF))
        else:
            result = self._generator(("gamma", str(base))), _ONE
        for k in range(min(shift, 0), max(shift, 0)):
            result = _times(result, _power((base + k, _ONE), 1 if shift > 0 else -1))
        return result

    def reduced(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        """With each whole power of a root replaced by what it is the root of."""
        for root, index, radicand in reversed(self._roots):
            whole, factor, total = root**index, _ONE, _ONE * 0
            while not polynomial.is_zero():
                spend(5 + len(polynomial) * len(factor) * len(radicand))
                polynomial, rest = divmod(polynomial, whole)
                total, factor = total + rest * factor, factor * radicand
            polynomial = total
        return polynomial


def is_zero(formula: Formula) -> bool:
    """True is a proof, for all but isolated points. False only says that none was found."""
    units: dict[str, fmpq] = {}
    count = 0
    while count <= _MOST_SIGNS:
        has_value = False
        try:
            for signs in product((1, -1), repeat=count):
                field = _Field(units, signs)
                top, bottom = field.of(formula)
                if len(field.signs) > count:
                    count = len(field.signs)
                    raise _Refine
                vanishes = field.reduced(top).is_zero() and not field.reduced(bottom).is_zero()
                if field.has_value and not vanishes:
                    return False
                has_value |= field.has_value
        except _Refine:
            continue
        except _GiveUp:
            return False
        return has_value
    return False

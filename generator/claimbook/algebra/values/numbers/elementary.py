"""Roots, exponentials, logarithms and trigonometry, each as an interval and an exact form."""

from collections.abc import Callable

from flint import acb, arb, fmpq, fmpz

from claimbook.algebra.errors import Undecided, ambiguous, undefined, unsupported
from claimbook.algebra.limits import spend
from claimbook.algebra.values.numbers import irrational
from claimbook.algebra.values.numbers.algebraic import (
    IMAGINARY_UNIT,
    UNIT,
    Algebraic,
    TooComplex,
    half_turns,
)
from claimbook.algebra.values.numbers.forms import NO_ATOMS, Atom, Exponent, Form, Monomial
from claimbook.algebra.values.numbers.irrational import (
    Irrational,
    Number,
    ball,
    form,
    make,
    real_ball,
    written,
)

PI_FORM = Form.atom(Atom("pi"))
_E = Atom("exp", (NO_ATOMS, UNIT))
_I = Form.constant(IMAGINARY_UNIT)
_HALF = fmpq(1, 2)
_LARGEST_ARGUMENT = arb(10**60)
_STEPS_IN_PI = 120
"""An inverse function is recognised at multiples of π/120, such as π/6, π/8 and π/10."""


def pi() -> Number:
    return Irrational(acb(arb.pi()), PI_FORM, r"\pi")


def euler() -> Irrational:
    return Irrational(acb(arb.const_e()), Form.atom(_E), r"\exp(1)")


def imaginary_unit() -> Number:
    return Irrational(acb(0, 1), _I, "i")


def _moderate(x: Number) -> acb:
    """The interval around an argument that is small enough to take its exponential or sine."""
    spend(100)
    if not abs(ball(x)) < _LARGEST_ARGUMENT:
        raise unsupported("this argument is too large for intervals to follow")
    return ball(x)


def _fraction(power: Exponent) -> fmpq:
    return fmpq(power.numerator, power.denominator)


def _exp(exponent: Form) -> Form:
    if exponent.terms is None:
        return Form.atom(Atom("exp", exponent))
    result = Form.constant(UNIT)
    for monomial, number in exponent.terms.items():
        result *= _exp_of_term(monomial, number)
    return result


def _exp_of_term(monomial: Monomial, number: Algebraic) -> Form:
    # If the coefficient is a rational multiple of i, this is that rational.
    turns = None if number.rational is not None else (number * -IMAGINARY_UNIT).rational
    if turns is not None and monomial in PI_FORM.top:
        return Form.constant(half_turns(turns))
    if turns is not None:
        return Form.atom(Atom("exp", (monomial, IMAGINARY_UNIT)), turns)
    if number.rational is None:
        return Form.atom(Atom("exp", (monomial, number)))
    for atom, power in monomial if len(monomial) == 1 else ():
        if atom.function == "log" and power == 1 and isinstance(atom.argument, Form):
            if (base := atom.argument.algebraic()) is not None:
                return Form.constant(base.power(number.rational))
            if atom.argument == PI_FORM:
                return Form.atom(Atom("pi"), number.rational)
            if number.rational.q == 1:
                return atom.argument ** int(number.rational.p)
    return Form.atom(Atom("exp", (monomial, UNIT)), number.rational)


def _log(positive: Form) -> Form:
    """Split over primes, π and e, so that the laws of logarithms hold formally."""
    terms = positive.terms
    if terms is None or len(terms) != 1:
        return Form.atom(Atom("log", positive))
    ((monomial, number),) = terms.items()
    total = Form({})
    for atom, exponent in monomial:
        logarithm = _log_of_atom(atom)
        if logarithm is None:
            return Form.atom(Atom("log", positive))
        total += Form.rational(_fraction(exponent)) * logarithm
    return total + _log_of_algebraic(number)


def _log_of_atom(atom: Atom) -> Form | None:
    """For an atom that is certainly positive: π, or the exponential of something real."""
    if atom.function == "pi":
        return Form.atom(Atom("log", PI_FORM))
    if atom.function != "exp" or not isinstance(atom.argument, tuple):
        return None
    monomial, number = atom.argument
    is_real = number == number.conjugate() and all(a.function != "exp" for a, _ in monomial)
    return Form({monomial: number}) if is_real else None


def _log_of_algebraic(number: Algebraic) -> Form:
    radicand = number.power(fmpq(number.degree)).rational
    if radicand is None:
        return Form.atom(Atom("log", Form.constant(number)))
    total = Form({})
    for part, sign in ((radicand.p, 1), (radicand.q, -1)):
        spend(part.bit_length() * 4)
        for factor, count in part.factor_smooth(15, proved=0):
            weight = Form.rational(fmpq(sign * count, number.degree))
            total += weight * Form.atom(Atom("log", Form.rational(fmpq(factor))))
    return total


def exp(x: Number) -> Number:
    return make(_moderate(x).exp(), lambda: _exp(form(x)), written(r"\exp(#)", x))


def log(x: Number) -> Number:
    if irrational.compare(x, fmpq(0)) <= 0:
        raise undefined("the logarithm of a number that is not positive")
    spend(100)
    return make(ball(x).log(), lambda: _log(form(x)), written(r"\ln(#)", x))


def power(base: Number, exponent: Number) -> Number:
    """For an exponent that is not an integer."""
    sign = irrational.compare(base, fmpq(0))
    if sign < 0:
        raise ambiguous(r"a fractional power of a negative number has several values: use \sqrt")
    if sign == 0:
        if irrational.compare(exponent, fmpq(0)) < 0:
            raise undefined("division by zero")
        return base
    if isinstance(base, fmpq) and isinstance(exponent, fmpq):
        exact = _rational_root(base, exponent.q)
        if exact is not None and abs(exponent.p) * exact.height_bits() < 10_000:
            return exact ** int(exponent.p)
    is_square_root = exponent == _HALF
    latex = written(r"\sqrt{#}", base) if is_square_root else written("@^{#}", base, exponent)
    enclosure = _moderate(Irrational(ball(base).log() * ball(exponent), None, None)).exp()
    return make(enclosure, lambda: _power(form(base), exponent), latex)


def _rational_root(base: fmpq, index: fmpz) -> fmpq | None:
    if index > base.height_bits():
        return base if base == 1 else None
    spend(base.height_bits() // 8)
    root = fmpq(base.p.root(int(index)), base.q.root(int(index)))
    return root if root ** int(index) == base else None


def _power(base: Form, exponent: Number) -> Form:
    number = base.algebraic()
    if number is not None and isinstance(exponent, fmpq):
        return Form.constant(number.power(exponent))
    return _exp(_log(base) * form(exponent))


def _halves(exponent: Form, sign: int) -> Form:
    """(exp(x) ± exp(-x)) / 2."""
    ahead = _exp(exponent)
    behind = ahead**-1
    return (ahead + behind if sign > 0 else ahead - behind) * Form.rational(_HALF)


def sin(x: Number) -> Number:
    latex = written(r"\sin(#)", x)
    return make(_moderate(x).sin(), lambda: _halves(_I * form(x), -1) / _I, latex)


def cos(x: Number) -> Number:
    return make(_moderate(x).cos(), lambda: _halves(_I * form(x), 1), written(r"\cos(#)", x))


def tan(x: Number) -> Number:
    return irrational.divide(sin(x), cos(x))


def _angle(name: str, x: Number, enclosure: arb, forward: Callable[[Number], Number]) -> Number:
    """An inverse function: a simple multiple of π if that can be proved, and else an atom."""
    spend(200)
    latex = written(rf"\{name}(#)", x)
    in_steps = enclosure / arb.pi() * _STEPS_IN_PI
    if (steps := in_steps.unique_fmpz()) is not None and in_steps.rad() < _HALF:
        guess = irrational.multiply(fmpq(steps, _STEPS_IN_PI), pi())
        try:
            if irrational.equal(forward(guess), x):
                return guess
        except Undecided as problem:
            if problem.kind == "limit":
                raise
    if name == "arctan" and isinstance(x, fmpq):
        return make(acb(enclosure), lambda: _arctan_of_rational(x, enclosure), latex)
    return make(acb(enclosure), lambda: Form.atom(Atom(name, form(x))), latex)


def _arctan_of_rational(x: fmpq, enclosure: arb) -> Form:
    """arctan(p/q) is the argument of q+pi, and so a sum over its Gaussian prime factors."""
    real, imaginary = int(x.q), int(x.p)
    if x.height_bits() > 24:
        return Form.atom(Atom("arctan", form(x)))
    total, rest = Form({}), enclosure
    for prime, count in fmpz(real * real + imaginary * imaginary).factor():
        if prime == 2:
            continue
        a, b = _two_squares(prime)
        count *= 1 if (imaginary * a - real * b) % prime == 0 else -1
        total += Form.rational(fmpq(count)) * Form.atom(Atom("arctan", Form.rational(fmpq(b, a))))
        rest -= count * arb(fmpq(b, a)).atan()
    quarters = (4 * rest / arb.pi()).unique_fmpz()
    if quarters is None:
        raise TooComplex
    return total + Form.rational(fmpq(quarters, 4)) * PI_FORM


def _two_squares(prime: fmpz) -> tuple[fmpz, fmpz]:
    """Cornacchia's algorithm, for a prime that is 1 modulo 4."""
    previous, current = prime, (prime - 1).sqrtmod(prime)
    while current * current > prime:
        previous, current = current, previous % current
    return current, (prime - current * current).isqrt()


def arcsin(x: Number) -> Number:
    if irrational.compare(x, fmpq(-1)) < 0 or irrational.compare(x, fmpq(1)) > 0:
        raise undefined("arcsin and arccos need a number from -1 to 1")
    return _angle("arcsin", x, real_ball(x).asin(), sin)


def arctan(x: Number) -> Number:
    return _angle("arctan", x, real_ball(x).atan(), tan)


def conjugate(x: Number) -> Number:
    if irrational.is_real(x):
        return x
    latex = written(r"\operatorname{conj}(#)", x)
    return make(ball(x).conjugate(), lambda: _conjugate(form(x)), latex)


def _conjugate(x: Form) -> Form:
    def mirrored(terms: dict[Monomial, Algebraic]) -> dict[Monomial, Algebraic]:
        return {frozenset(map(_mirror, key)): number.conjugate() for key, number in terms.items()}

    return Form(mirrored(x.top), mirrored(x.bottom))


def _mirror(item: tuple[Atom, Exponent]) -> tuple[Atom, Exponent]:
    """Every atom is real but for exponentials, of which the simple ones are turned over."""
    atom, exponent = item
    if atom.function != "exp" or atom == _E:
        return item
    if isinstance(atom.argument, tuple) and all(a.function != "exp" for a, _ in atom.argument[0]):
        if atom.argument[1] == IMAGINARY_UNIT:
            return atom, -exponent
        if atom.argument[1] == UNIT:
            return item
    raise TooComplex


def real_part(x: Number) -> Number:
    if irrational.is_real(x):
        return x
    latex = written(r"\operatorname{Re}(#)", x)
    half = Form.rational(_HALF)
    return make(acb(ball(x).real), lambda: (form(x) + _conjugate(form(x))) * half, latex)


def imaginary_part(x: Number) -> Number:
    if irrational.is_real(x):
        return fmpq(0)
    return real_part(irrational.divide(x, imaginary_unit()))

"""The gamma and zeta functions, exactly where they have a closed form."""

from math import factorial

from flint import acb, arb, fmpq

from claimbook.algebra.errors import undefined, unsupported
from claimbook.algebra.limits import spend
from claimbook.algebra.values.kinds import ONE, Scalar
from claimbook.algebra.values.numbers import elementary, irrational, scalars
from claimbook.algebra.values.numbers.forms import Atom, Form
from claimbook.algebra.values.numbers.irrational import Number

_LONGEST_SHIFT = 2000


def named(name: str, enclosure: arb, *arguments: Number, latex: str | None = None) -> Number:
    """A real number of which nothing is known exactly, except that it equals itself."""
    spend(300)
    return irrational.make(
        acb(enclosure),
        lambda: Form.atom(Atom(name, tuple(map(irrational.form, arguments)))),
        latex,
    )


def shifted(number: fmpq) -> tuple[fmpq, int]:
    """A number in (0, 1], and how many whole steps lead from it to this one."""
    steps = int(number.ceil()) - 1
    if abs(steps) > _LONGEST_SHIFT:
        raise unsupported("this number is too large for an exact value")
    return number - steps, steps


def gamma(x: Number) -> Scalar:
    if not isinstance(x, fmpq):
        return named("gamma", irrational.real_ball(x).gamma(), x)
    if x.q == 1 and x <= 0:
        raise undefined("the gamma function has a pole here")
    base, steps = shifted(x)
    if base in (ONE, fmpq(1, 2)):
        start = ONE if base == ONE else scalars.root(elementary.pi(), 2)
    else:
        start = named("gamma", arb(base).gamma(), base, latex=rf"\Gamma({base})")
    rise = scalars.product(base + k for k in range(min(steps, 0), max(steps, 0)))
    return (scalars.multiply if steps > 0 else scalars.divide)(start, rise)


def zeta(s: Number) -> Scalar:
    if isinstance(s, fmpq) and s in range(2, 41, 2):
        n = int(s.p)
        size = abs(fmpq.bernoulli(n)) * 2 ** (n - 1) / factorial(n)
        return scalars.multiply(size, scalars.power(elementary.pi(), s))
    latex = irrational.written(r"\zeta(#)", s)
    return named("zeta", irrational.real_ball(s).zeta(), s, latex=latex)

"""Factorials and binomial coefficients, refused beforehand if they would be too long."""

from flint import fmpq, fmpz

from claimbook.algebra.errors import ambiguous, undefined
from claimbook.algebra.limits import allow_bits, sized
from claimbook.algebra.values.kinds import ZERO, Scalar, Value, integer
from claimbook.algebra.values.numbers import scalars


def natural(value: Value) -> int:
    count = integer(value)
    if count < 0:
        raise undefined("a natural number is needed here, not a negative one")
    return count


def factorial(n: int) -> fmpq:
    allow_bits(n * max(n.bit_length() - 3, 0))
    return sized(fmpq(fmpz.fac_ui(fmpz(n))))


def double_factorial(n: int) -> Scalar:
    if n < -1:
        raise undefined("the double factorial of a number below -1")
    return scalars.falling(fmpq(n), (n + 1) // 2, fmpq(-2))


def multinomial(n: int, parts: list[int]) -> Scalar:
    if sum(parts) != n:
        raise ambiguous("the parts of a multinomial coefficient must add up to its top")
    return scalars.divide(factorial(n), scalars.product(map(factorial, parts)))


def binomial(top: Scalar, k: int) -> Scalar:
    is_natural = isinstance(top, fmpq) and top.q == 1 and top >= 0
    if k < 0 and not is_natural:
        raise ambiguous("a binomial coefficient of two negative numbers depends on a convention")
    if is_natural:
        n = integer(top)
        k = min(k, n - k)
        if k < 0:
            return ZERO
        if n < 2**31:
            allow_bits(min(n, k * n.bit_length()))
            return fmpq(fmpz.bin_uiui(n, k))
    return scalars.divide(scalars.falling(top, k), factorial(k))

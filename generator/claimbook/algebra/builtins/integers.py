"""Integers and counting"""

import math

from flint import fmpq, fmpz

from claimbook.algebra.builtins.table import builtin
from claimbook.algebra.errors import undefined
from claimbook.algebra.limits import allow_bits, over_limit, spend
from claimbook.algebra.values.kinds import FiniteSet, Value, integer
from claimbook.algebra.values.numbers import counting, scalars
from claimbook.algebra.values.relations import modular_power

MAX_FACTORED_DIGITS = 30
"""Of what is left of a number once its small prime factors are taken out."""
MAX_PRIME_DIGITS = 200


def _integers(values: tuple[Value, ...]) -> list[int]:
    members = values[0].members if len(values) == 1 and isinstance(values[0], FiniteSet) else values
    numbers = [*map(integer, members)]
    spend(sum(number.bit_length() for number in numbers) ** 2 // 200_000 + len(numbers))
    return numbers


def _positive(n: int) -> int:
    if n < 1:
        raise undefined("a positive integer is needed here")
    return n


def _set(numbers: list[int]) -> FiniteSet:
    return FiniteSet(tuple(map(fmpq, sorted(numbers))))


def _factored(n: int) -> dict[int, int]:
    spend(20 + _positive(n).bit_length() * 20)
    found: dict[int, int] = {}
    for part, count in fmpz(n).factor_smooth(15, proved=0):
        bits = part.bit_length()
        if part >= 10**MAX_FACTORED_DIGITS:
            raise over_limit(f"factoring stops at {MAX_FACTORED_DIGITS} digits")
        spend(2 ** (bits // 6))
        for prime, power in part.factor():
            found[int(prime)] = found.get(int(prime), 0) + power * count
    return dict(sorted(found.items()))


@builtin("gcd(...)", "the greatest common divisor", r"\gcd(84,126)=42")
def gcd(*values: Value) -> int:
    return math.gcd(*_integers(values))


@builtin("lcm(...)", "the least common multiple", "lcm(14,21)=42")
def lcm(*values: Value) -> int:
    result = 1
    for number in _integers(values):
        result = math.lcm(result, number)
        allow_bits(result.bit_length())
    return result


@builtin("even(n)", "whether it is even", "even(0)")
def even(n: int) -> bool:
    return n % 2 == 0


@builtin("odd(n)", "whether it is odd", "odd(-3)")
def odd(n: int) -> bool:
    return n % 2 == 1


@builtin("isprime|prime(n)", "whether it is prime, by proof", "prime(2^{61}-1)")
def prime(n: int) -> bool:
    if n >= 10**MAX_PRIME_DIGITS:
        raise over_limit(f"proving primality stops at {MAX_PRIME_DIGITS} digits")
    bits = n.bit_length()
    spend(bits**3 // 400 if bits > 64 else 1)
    return n > 1 and bool(fmpz(n).is_prime())


@builtin("primes(n)", "the set of primes up to n", "size(primes(100))=25")
def primes(n: int) -> Value:
    spend(max(n, 0))
    return _set([k for k in range(2, n + 1) if fmpz(k).is_prime()])


@builtin("factors(n)", "the set of its prime factors", r"factors(360)=\{2,3,5\}")
def factors(n: int) -> Value:
    return _set([*_factored(n)])


@builtin(
    "factorization|factorisation(n)",
    "the set of pairs of a prime and its exponent",
    r"factorisation(360)=\{(2,3),(3,2),(5,1)\}",
)
def factorisation(n: int) -> Value:
    return FiniteSet(tuple((fmpq(p), fmpq(count)) for p, count in _factored(n).items()))


@builtin("divisors(n)", "the set of its positive divisors", r"divisors(6)=\{1,2,3,6\}")
def divisors(n: int) -> FiniteSet:
    found = [1]
    for p, count in _factored(n).items():
        spend(len(found) * count * (2 + n.bit_length() // 256))
        found = [divisor * p**k for k in range(count + 1) for divisor in found]
    return _set(found)


@builtin("totient(n)", "Euler's function", "totient(10)=4")
def totient(n: int) -> int:
    return math.prod((p - 1) * p ** (count - 1) for p, count in _factored(n).items())


@builtin("mobius|moebius(n)", "the Möbius function", "moebius(30)=-1")
def moebius(n: int) -> int:
    return math.prod(-(count == 1) for count in _factored(n).values())


@builtin("valuation(p,n)", "the exponent of p in a rational n", "valuation(2,40)=3")
def valuation(p: int, n: fmpq) -> int:
    if p < 2 or not n:
        raise undefined("a valuation needs p above 1 and n other than 0")
    count = 0
    for part, step in ((n.p, 1), (n.q, -1)):
        while part % p == 0:
            spend(1 + part.bit_length() // 4096)
            part, count = part // p, count + step
    return count


@builtin("modinv(a,n)", "the inverse of a modulo n", "modinv(3,7)=5")
def modinv(a: int, n: int) -> int:
    return modular_power(a, -1, _positive(n))


@builtin("order(a,n)", "the multiplicative order of a modulo n", "order(2,7)=3")
def order(a: int, n: int) -> int:
    modinv(a, n)
    found = totient(n)
    for p in _factored(found):
        while found % p == 0 and modular_power(a, found // p, n) == 1:
            found //= p
    return found


@builtin("legendre|jacobi(a,n)", "the Jacobi symbol, for odd n", "jacobi(2,7)=1")
def jacobi(a: int, n: int) -> int:
    if even(_positive(n)):
        raise undefined("the Jacobi symbol needs an odd n")
    spend((a.bit_length() + n.bit_length()) // 8)
    return int(fmpz(a).jacobi(n))


@builtin("fibonacci(n)", "the Fibonacci numbers, from 0 and 1", "fibonacci(10)=55")
def fibonacci(n: Value) -> Value:
    allow_bits(counting.natural(n) * 7 // 10)
    return fmpq(fmpz.fib_ui(fmpz(integer(n))))


@builtin("catalan(n)", "the Catalan numbers", "catalan(5)=42")
def catalan(n: Value) -> Value:
    count = counting.natural(n)
    return scalars.divide(counting.binomial(fmpq(2 * count), count), fmpq(count + 1))


@builtin("stirling(n,k)", "the partitions of n things into k blocks", "stirling(5,2)=15")
def stirling(n: Value, k: Value) -> Value:
    things, blocks = counting.natural(n), counting.natural(k)
    spend(things * things)
    return fmpq(fmpz.stirling_s2(things, min(blocks, things + 1)))


@builtin("bell(n)", "the partitions of a set of n things", "bell(5)=52")
def bell(n: Value) -> Value:
    spend(counting.natural(n) ** 2)
    return fmpq(fmpz.bell_number(integer(n)))


@builtin("partitions(n)", "the partitions of the number n", "partitions(10)=42")
def partitions(n: Value) -> Value:
    spend(counting.natural(n))
    return fmpq(fmpz(integer(n)).partitions_p())

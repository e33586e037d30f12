"""The counted budget. No clock is involved, so a verdict is the same on every machine."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import TracebackType

from flint import ctx, fmpq

from claimbook.algebra.errors import Undecided

MAX_NESTING = 40
"""Brackets, scripts and arguments inside one another."""
MAX_STEPS = 1_000_000
"""Operations for one claim. Long numbers and built-ins count for more than one."""
MAX_TRIAL_STEPS = 5_000_000
"""Operations for all the checks of one item's trials, on all their instances."""
MAX_DIGITS = 100_000
"""Digits in a numerator or a denominator."""
MAX_DEPTH = 3_000
"""Declarations that wait for one another."""
INTERVAL_DIGITS = 300
"""Working precision of the intervals around irrational numbers."""

MAX_BITS = MAX_DIGITS * 3322 // 1000
_INTERVAL_BITS = INTERVAL_DIGITS * 3322 // 1000
_CHEAP_BITS = 512


class Meter:
    """The work left for one claim, and what its computation had to assume."""

    __slots__ = (
        "_precision",
        "_token",
        "answers",
        "asked",
        "assumptions",
        "left",
        "modulus",
        "symbols",
    )

    def __init__(self) -> None:
        self.left = MAX_STEPS
        self.assumptions = 0
        """Grows whenever a result depends on more than its formula, and so can't be reused."""
        self.asked: dict[Hashable, None] = {}
        self.answers: Mapping[Hashable, int] = {}
        """The questions of notation that came up, and the readings being tried: `readings.py`."""
        self.modulus: int | None = None
        """That of a `{mod n}` mark, while the links of its claim are being decided."""
        self.symbols: object = None
        """What the claim's expressions in free variables share, once it has any."""

    def __enter__(self) -> "Meter":
        self._token = _METER.set(self)
        self._precision = ctx.prec
        ctx.prec = _INTERVAL_BITS
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        ctx.prec = self._precision
        _METER.reset(self._token)


_METER: ContextVar[Meter] = ContextVar("meter")
current_meter = _METER.get


def over_limit(message: str) -> Undecided:
    return Undecided("limit", message)


def out_of_steps() -> Undecided:
    return over_limit(f"this takes more than the budget of {MAX_STEPS:,} steps")


def spend(steps: int) -> None:
    """Pay for work before doing it. Work that is refused costs nothing."""
    meter = current_meter()
    if steps > meter.left:
        raise out_of_steps()
    meter.left -= steps


@contextmanager
def allowance(steps: int) -> Iterator[None]:
    """For an attempt that may fail: it can spend no more than this of what is left."""
    meter = current_meter()
    kept = max(0, meter.left - steps)
    meter.left -= kept
    try:
        yield
    finally:
        meter.left += kept


def allow_bits(bits: int) -> None:
    """Pay for a number of this size, or refuse it."""
    if bits > MAX_BITS:
        raise over_limit(f"a number here has more than {MAX_DIGITS:,} digits")
    spend(bits // 64)


def sized(number: fmpq) -> fmpq:
    bits = number.height_bits()
    if bits > _CHEAP_BITS:
        allow_bits(bits)
    return number

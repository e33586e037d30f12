"""Dates in any unambiguous spelling, as `YYYY-MM-DD`, `YYYY-MM` or `YYYY`."""

import re
from contextlib import suppress
from datetime import date, datetime

_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)|^\d{8}")
_HOW = "write it as year-month-day, like 2026-08-21"


def read_date(typed: str) -> str:
    with suppress(ValueError):
        return date.fromisoformat(typed).isoformat()
    year = _YEAR.search(typed)
    if not year or len(typed) > 60:
        raise ValueError(f"`{typed}` is not a date with a four-digit year", _HOW)
    day_first = (False,) if year.start() == 0 else (False, True)
    readings = sorted({_read(typed, day_first=first) for first in day_first})
    if len(readings) > 1:
        raise ValueError(f"`{typed}` may be {readings[0]} or {readings[1]}", _HOW)
    return readings[0]


def _read(typed: str, *, day_first: bool) -> str:
    from dateutil.parser import parse  # rarely needed

    try:
        # It is parsed with two defaults. A month or day that then differs was not typed.
        one, other = (
            parse(typed, default=datetime(2000, n, n), dayfirst=day_first, ignoretz=True)
            for n in (1, 3)
        )
    except (ValueError, ArithmeticError):
        raise ValueError(f"`{typed}` is not a date", _HOW) from None
    length = 4 if one.month != other.month else 7 if one.day != other.day else 10
    return one.date().isoformat()[:length]

"""Settings for the garbage collector. A library is millions of objects that live to the end."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_RARELY = (100_000, 50, 100)
_HARDLY_EVER = (2_000_000, 50, 100)


def spare_the_collector() -> None:
    """Makes collections rare. At Python's usual rate they would take a third of the time."""
    gc.set_threshold(*_RARELY)
    atexit.register(gc.freeze)


@contextmanager
def collector_spared() -> Iterator[None]:
    """Makes collections rare for one call only, since the API runs in other people's programs."""
    usual = gc.get_threshold()
    gc.set_threshold(*_RARELY)
    try:
        yield
    finally:
        if usual != _RARELY:  # else another thread is here, and will restore it
            gc.set_threshold(*usual)


@contextmanager
def collector_set_aside() -> Iterator[None]:
    """All but stops the collector while work is shared among processes.

    Existing objects are frozen, since visiting them would make a forked worker copy the memory
    that it inherited. New ones join the oldest generation afterwards, which is seldom collected.
    """
    usual = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(*_HARDLY_EVER)
    try:
        yield
    finally:
        gc.freeze()
        gc.unfreeze()
        gc.set_threshold(*usual)


def leave_to_the_system(*kept: object) -> None:
    """Saves a program that is about to end the time of freeing these objects one by one.

    They are put in a loop of references, which only the collector could free.
    """
    loop = list(kept)
    loop.append(loop)

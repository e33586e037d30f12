"""A library is millions of small objects that all live until the program ends."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_RARELY = (200_000, 50, 100)


def spare_the_collector() -> None:
    """Looking for garbage among them as often as Python does would take a third of the time."""
    gc.set_threshold(*_RARELY)
    atexit.register(gc.freeze)


@contextmanager
def collector_spared() -> Iterator[None]:
    """The same for one call, in a program that is not ours."""
    usual = gc.get_threshold()
    gc.set_threshold(*_RARELY)
    try:
        yield
    finally:
        if usual != _RARELY:  # else another thread is here, and will restore it
            gc.set_threshold(*usual)


def leave_to_the_system(*kept: object) -> None:
    """For a program about to end: a loop of references keeps these from being freed one by one."""
    loop = list(kept)
    loop.append(loop)

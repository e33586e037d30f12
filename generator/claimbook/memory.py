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
    """Makes collections rare for one call only, as befits a program that is not ours."""
    usual = gc.get_threshold()
    gc.set_threshold(*_RARELY)
    try:
        yield
    finally:
        if usual != _RARELY:  # else another thread is here, and will restore it
            gc.set_threshold(*usual)


@contextmanager
def collector_set_aside() -> Iterator[None]:
    """For work in bulk, with forked workers, whose results outlive it.

    What exists before is not visited, since that would copy every page that a worker inherited.
    What is made meanwhile counts as old afterwards, and so is not visited either.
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
    """For a program about to end: a loop of references keeps these from being freed one by one."""
    loop = list(kept)
    loop.append(loop)

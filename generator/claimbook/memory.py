"""A library is millions of small objects that all live until the program ends."""

import atexit
import gc


def spare_the_collector() -> None:
    """Looking for garbage among them as often as Python does would take a third of the time."""
    gc.set_threshold(1_000_000, 50, 100)
    atexit.register(gc.freeze)


def leave_to_the_system(*kept: object) -> None:
    """For a program about to end: a loop of references keeps these from being freed one by one."""
    loop = list(kept)
    loop.append(loop)

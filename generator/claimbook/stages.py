"""Takes several files through the same work together, one stage at a time.

The code for all the stages does not fit in a processor's cache, but that for one stage does. So a
function that checks or renders a file is a generator, with a bare `yield` between its stages.
Results never depend on which files go together.
"""

from collections.abc import Generator, Iterable
from typing import TypeVar

Value = TypeVar("Value")
Staged = Generator[None, None, Value]


def together(works: Iterable[Staged[Value]]) -> list[Value]:
    """What each of the generators returns."""
    running = dict(enumerate(works))
    returned: dict[int, Value] = {}
    try:
        while running:
            for number, work in list(running.items()):
                try:
                    next(work)
                except StopIteration as end:
                    returned[number] = end.value
                    del running[number]
    finally:
        for work in running.values():  # After an error in one, the others let go of what they hold.
            work.close()
    return [returned[number] for number in range(len(returned))]


def alone(work: Staged[Value]) -> Value:
    return together([work])[0]

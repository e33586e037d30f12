"""Shares work among forked processes, which inherit the library instead of being sent it.

Where processes would have to be spawned, each would read the library again and gain nothing, so
the calling process does it all. Results never depend on who did what.
"""

import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO, NoReturn, TypeVar

Task = TypeVar("Task")
Done = TypeVar("Done")

_MOST_WORKERS = 4  # each comes to hold its own copy of much of the library
_TASKS_WORTH_A_WORKER = 150
_SHARES = 100


def worker_count(tasks: int) -> int:
    """`CLAIMBOOK_WORKERS` overrides it, for a machine that is short of memory."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    wanted = os.environ.get("CLAIMBOOK_WORKERS", "")
    if wanted.isdecimal():
        return max(1, min(int(wanted), _SHARES))
    return max(1, min(len(os.sched_getaffinity(0)), _MOST_WORKERS, tasks // _TASKS_WORTH_A_WORKER))


def shared_out(
    work: Callable[[Task], Done],
    tasks: Sequence[Task],
    workers: int,
    meanwhile: Callable[[], object] = lambda: None,
) -> list[Done]:
    """`work` for each task, in order. This process does `meanwhile` before it joins in."""
    if workers == 1:
        meanwhile()
        return [work(task) for task in tasks]
    # Each byte in this pipe is a ticket for a run of neighbouring tasks.
    tickets, supply = os.pipe()
    os.write(supply, bytes(range(_SHARES)))
    os.close(supply)
    parent = os.getpid()

    def take_shares() -> Iterator[tuple[int, list[Done]]]:
        while parent in (os.getpid(), os.getppid()) and (ticket := os.read(tickets, 1)):
            start, stop = (len(tasks) * n // _SHARES for n in (ticket[0], ticket[0] + 1))
            yield ticket[0], [work(task) for task in tasks[start:stop]]

    children: dict[int, BinaryIO] = {}
    try:
        gc.freeze()  # a collection would touch, and so copy, every inherited page
        for _ in range(workers - 1):
            results, sink = os.pipe()
            if not (child := os.fork()):
                os.close(results)
                _serve(take_shares(), sink)
            os.close(sink)
            children[child] = os.fdopen(results, "rb")
        meanwhile()
        shares = dict(take_shares())
        for stream in children.values():
            shares.update(map(pickle.loads, _received(stream)))
    except BaseException:
        for child in children:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        raise
    finally:
        gc.unfreeze()
        os.close(tickets)
        for stream in children.values():
            stream.close()
    # The children are ending by themselves; waiting while their memory is freed would be slow.
    return [done for ticket in range(_SHARES) for done in shares[ticket]]


def _serve(shares: Iterator[object], sink: int) -> NoReturn:
    try:
        outcome: list[bytes] | Exception
        try:
            # Packed one by one, so that the parent takes over more shares meanwhile.
            outcome = [pickle.dumps(share, pickle.HIGHEST_PROTOCOL) for share in shares]
        except Exception as error:
            outcome = error
        with os.fdopen(sink, "wb") as stream:
            pickle.dump(outcome, stream)
    finally:
        os._exit(0)  # the parent's clean-up is not the child's to run


def _received(stream: BinaryIO) -> list[bytes]:
    try:
        outcome: list[bytes] | Exception = pickle.load(stream)
    except (EOFError, pickle.UnpicklingError):
        raise OSError("a worker was stopped: if memory ran out, set CLAIMBOOK_WORKERS=1") from None
    if isinstance(outcome, Exception):
        raise outcome
    return outcome

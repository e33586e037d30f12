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
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from multiprocessing.connection import Connection, Pipe, wait
from typing import NoReturn, TypeVar, cast

Task = TypeVar("Task")
Done = TypeVar("Done")

_MOST_WORKERS = 4  # each comes to hold its own copy of much of the library
_FILES_WORTH_A_WORKER = 150
_FILES_IN_A_ROUND = 3500
_SHARES = 100


def worker_count(files: int) -> int:
    """`CLAIMBOOK_WORKERS` overrides it, for a machine that is short of memory."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    wanted = os.environ.get("CLAIMBOOK_WORKERS", "")
    if wanted.isdecimal():
        return max(1, min(int(wanted), _SHARES))
    return max(1, min(len(os.sched_getaffinity(0)), _MOST_WORKERS, files // _FILES_WORTH_A_WORKER))


def shared_out(
    work: Callable[[Task], Done],
    tasks: Sequence[Task],
    workers: int,
    meanwhile: Callable[[], object] = lambda: None,
    size: int = 0,
) -> list[Done]:
    """`work` for each task, in order. This process does `meanwhile` before it joins in.

    `size` is how many files the tasks cover, if that is not one each.
    """
    if workers == 1:
        meanwhile()
        return [work(task) for task in tasks]
    rounds = ceil((size or len(tasks)) / _FILES_IN_A_ROUND)
    if rounds <= 1:
        return _round(work, tasks, workers, meanwhile)
    # Each page that either process touches is held twice until the child ends.
    meanwhile()
    parts = (_part(tasks, number, rounds) for number in range(rounds))
    return [done for part in parts for done in _round(work, part, workers, lambda: None)]


def _part(tasks: Sequence[Task], number: int, parts: int) -> Sequence[Task]:
    return tasks[len(tasks) * number // parts : len(tasks) * (number + 1) // parts]


def _round(
    work: Callable[[Task], Done],
    tasks: Sequence[Task],
    workers: int,
    meanwhile: Callable[[], object],
) -> list[Done]:
    # Each byte in this pipe is a ticket for a run of neighbouring tasks.
    tickets, supply = os.pipe()
    os.write(supply, bytes(range(_SHARES)))
    os.close(supply)
    parent = os.getpid()

    def take_shares() -> Iterator[tuple[int, list[Done]]]:
        while parent in (os.getpid(), os.getppid()) and (ticket := os.read(tickets, 1)):
            yield ticket[0], [work(task) for task in _part(tasks, ticket[0], _SHARES)]

    shares: dict[int, list[Done]] = {}
    children: dict[Connection, int] = {}

    def receive(patience: float | None) -> None:
        while busy := [each for each in children if not each.closed]:
            if not (senders := wait(busy, patience)):
                return
            for sender in cast(list[Connection], senders):
                shares.update(_received(sender))

    try:
        gc.freeze()  # a collection would touch, and so copy, every inherited page
        for _ in range(workers - 1):
            results, sink = Pipe(duplex=False)
            if not (child := os.fork()):
                results.close()
                _serve(take_shares(), sink)
            sink.close()
            children[results] = child
        meanwhile()
        for ticket, share in take_shares():
            shares[ticket] = share
            receive(0)
        receive(None)
    except BaseException:
        for child in children.values():
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        raise
    finally:
        gc.unfreeze()
        os.close(tickets)
        for results in children:
            results.close()
    # The children are ending by themselves; waiting while their memory is freed would be slow.
    return [done for ticket in range(_SHARES) for done in shares[ticket]]


def _serve(shares: Iterator[tuple[int, list[Done]]], sink: Connection) -> NoReturn:
    """Sends each share as it is done, then an empty one; or an exception."""
    try:
        # A thread does the sending, so that work goes on while the parent is busy.
        with ThreadPoolExecutor(1) as post:
            try:
                for ticket, share in shares:
                    post.submit(
                        sink.send_bytes, pickle.dumps({ticket: share}, pickle.HIGHEST_PROTOCOL)
                    )
                post.submit(sink.send, {})
            except Exception as error:
                post.submit(sink.send, error)
    finally:
        os._exit(0)  # the parent's clean-up is not the child's to run


def _received(sender: Connection) -> dict[int, list[Done]]:
    try:
        message: dict[int, list[Done]] | Exception = sender.recv()
    except (EOFError, OSError):
        raise OSError("a worker was stopped: if memory ran out, set CLAIMBOOK_WORKERS=1") from None
    if isinstance(message, Exception):
        raise message
    if not message:
        sender.close()
    return message

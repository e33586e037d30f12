"""Shares work among processes. Results never depend on who did what.

On Linux they are forked, and inherit the library. Elsewhere they are spawned, and are sent a copy.
The calling process works too, and does the share of any worker that dies.
"""

import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from multiprocessing.connection import Connection, wait
from types import ModuleType
from typing import Any, TypeVar, cast

from claimbook.memory import collector_set_aside

Task = TypeVar("Task")
Done = TypeVar("Done")
Saved = TypeVar("Saved")
Held = TypeVar("Held")

_MOST_WORKERS = 4  # each comes to hold its own copy of much of the library
_FILES_WORTH_A_FORK = 150
_FILES_WORTH_A_SPAWN = 600
_MOST_FILES_COPIED = 30_000
_SHARES = 100

on_progress: ContextVar[Callable[[str, float], None]] = ContextVar(
    "on_progress", default=lambda label, share: None
)
"""This function is told the label of the work, and what share of it is done."""


def _forks() -> bool:
    wanted = multiprocessing.get_start_method(allow_none=True)
    return sys.platform == "linux" and threading.active_count() == 1 and wanted != "spawn"


def worker_count(files: int, *, copied: int = 0) -> int:
    """How many processes to use for so many files. A spawned one is sent `copied` files."""
    if multiprocessing.current_process().daemon:  # it may have no children
        return 1
    wanted = os.environ.get("CLAIMBOOK_WORKERS", "")
    if wanted.isdecimal():
        return max(1, min(int(wanted), _SHARES))
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if _forks():
        worth = files // _FILES_WORTH_A_FORK
    else:
        worth = min(files // _FILES_WORTH_A_SPAWN, _MOST_FILES_COPIED // max(copied, 1))
    return max(1, min(cores, _MOST_WORKERS, worth))


def _as_it_is(done: Any) -> Any:
    return done


def shared_out(
    work: Callable[[Task], Done],
    tasks: Sequence[Task],
    workers: int,
    *,
    meanwhile: Callable[[], object] = lambda: None,
    then: Callable[[Done], Saved] = _as_it_is,
    keep: Callable[[Saved], Held] = _as_it_is,
    label: str = "",
) -> list[Held]:
    """Returns `keep(then(work(task)))` for each task, in order.

    `work` and the tasks must pickle. `then` need not: forked workers call it themselves, and this
    process calls it for spawned ones. `keep` is always called in this process, as results arrive.
    This process calls `meanwhile` before it takes any task itself.
    """

    def forked(task: Task) -> Saved:
        return then(work(task))

    def whole(task: Task) -> Held:
        return keep(forked(task))

    tell = partial(on_progress.get(), label)
    if workers == 1:
        meanwhile()
        results: list[Held] = []
        for number in range(_SHARES):
            tell(number / _SHARES)
            results += map(whole, _part(tasks, number, _SHARES))
        return results
    forks = _forks()
    job = (forked, tasks) if forks else pickle.dumps((work, tasks), pickle.HIGHEST_PROTOCOL)
    with _team(job, workers) as team:
        meanwhile()
        return team.finish(whole, tasks, keep if forks else lambda done: keep(then(done)), tell)


def _part(tasks: Sequence[Task], number: int, parts: int) -> Sequence[Task]:
    return tasks[len(tasks) * number // parts : len(tasks) * (number + 1) // parts]


def _numbers(tickets: list[socket.socket]) -> Iterator[int]:
    """The shares that this process wins. A share is a run of neighbouring tasks.

    Each byte in a socket stands for one. A process starts with a socket of its own, whose shares
    are neighbours too, since those have most links and formulas in common. Then it helps others.
    """
    for source in tickets:
        while ticket := source.recv(1):
            yield ticket[0]


class _Team:
    """Running workers, as the process that started them sees them."""

    def __init__(self, tickets: list[socket.socket], senders: list[Connection]) -> None:
        self._tickets = tickets
        self._senders = senders

    def finish(
        self,
        work: Callable[[Task], Held],
        tasks: Sequence[Task],
        arrived: Callable[[Any], Held],
        tell: Callable[[float], None],
    ) -> list[Held]:
        """Takes shares until none is left, and passes the workers' results to `arrived`."""
        shares: dict[int, list[Held]] = {}

        def receive(patience: float | None) -> None:
            while len(shares) < _SHARES and self._senders:
                if not (ready := wait(self._senders, patience)):
                    return
                for sender in cast(list[Connection], ready):
                    try:
                        number, share = sender.recv()
                    except (EOFError, OSError):
                        self._senders.remove(sender)
                    else:
                        shares[number] = list(map(arrived, share))

        for number in _numbers(self._tickets):
            tell(len(shares) / _SHARES)
            shares[number] = list(map(work, _part(tasks, number, _SHARES)))
            receive(0)
        receive(None)
        # What a worker left undone is done here, where any error in it is raised.
        return [
            done
            for number in range(_SHARES)
            for done in shares.get(number) or map(work, _part(tasks, number, _SHARES))
        ]


@contextmanager
def _team(job: object, workers: int) -> Iterator[_Team]:
    """Starts the workers, and ends them afterwards. They are spawned if the job is pickled."""
    context: Any = multiprocessing.get_context("spawn" if isinstance(job, bytes) else "fork")
    with ExitStack() as ending:
        tickets = []
        for worker in range(workers):
            source, supply = socket.socketpair()
            tickets.append(ending.enter_context(source))
            with supply:
                supply.sendall(bytes(_part(range(_SHARES), worker, workers)))
        ending.enter_context(collector_set_aside())
        senders = []
        for worker in range(1, workers):
            own_first = tickets[worker:] + tickets[:worker]
            results, sink = context.Pipe(duplex=False)
            senders.append(ending.enter_context(results))
            with sink, _posted(job) as handed, _without_the_users_code():
                child = context.Process(target=_serve, args=(handed, own_first, sink), daemon=True)
                child.start()
            ending.callback(child.join)
            ending.callback(child.kill)
        yield _Team(tickets, senders)


@contextmanager
def _posted(job: object) -> Iterator[object]:
    """What to hand a worker: the job itself, or a pipe down which a pickled job is sent.

    As an argument, the bytes would block this process until the child had read them all.
    """
    if not isinstance(job, bytes):
        yield job
        return
    inbox, outbox = multiprocessing.Pipe(duplex=False)

    def send() -> None:
        with suppress(OSError), outbox:
            outbox.send_bytes(job)

    threading.Thread(target=send, daemon=True).start()
    with inbox:
        yield inbox


@contextmanager
def _without_the_users_code() -> Iterator[None]:
    """A spawned process would run the calling script again, and import from the current folder."""
    main, was_safe = sys.modules["__main__"], "PYTHONSAFEPATH" in os.environ
    sys.modules["__main__"] = ModuleType("__main__")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        if not was_safe:
            del os.environ["PYTHONSAFEPATH"]


def _serve(job: Any, tickets: list[socket.socket], sink: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its children
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # A thread does the sending, so that work goes on while the parent is busy.
    with collector_set_aside(), ThreadPoolExecutor(1) as post:
        work, tasks = job if isinstance(job, tuple) else job.recv()
        for number in _numbers(tickets):
            try:
                share = list(map(work, _part(tasks, number, _SHARES)))
            except Exception:
                return  # The parent does this share again, and raises the error there.
            post.submit(sink.send_bytes, pickle.dumps((number, share), pickle.HIGHEST_PROTOCOL))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

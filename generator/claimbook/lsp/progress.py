"""Long work, shown in the editor as the protocol's work-done progress."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from claimbook.workers import on_progress

_PATIENCE_SECONDS = 0.5


@contextmanager
def progress(server: LanguageServer, title: str, *, at_once: bool = False) -> Iterator[None]:
    """Unless `at_once` is set, quick work shows nothing, so that typing causes no flicker."""
    abilities = server.client_capabilities.window
    if not (abilities and abilities.work_done_progress):
        yield
        return
    bar = _Bar(server, title)
    token = on_progress.set(bar.advance)
    try:
        if at_once:
            bar.begin()
        yield
    finally:
        on_progress.reset(token)
        bar.end()


class _Bar:
    def __init__(self, server: LanguageServer, title: str) -> None:
        self._server, self._title = server, title
        self._token = str(uuid4())
        self._due = time.monotonic() + _PATIENCE_SECONDS
        self._is_shown = False
        self._percentage = 0

    def begin(self) -> None:
        # The work blocks the event loop, so the editor's reply can't be read until it is over.
        # Editors handle messages in order, and so know the token by the time that it is used.
        request = types.WorkDoneProgressCreateParams(self._token)
        self._server.window_work_done_progress_create(request)
        self._send(types.WorkDoneProgressBegin(self._title, percentage=0))
        self._is_shown = True

    def advance(self, stage: str, share: float) -> None:
        if not self._is_shown and time.monotonic() > self._due:
            self.begin()
        # The protocol asks for a percentage that only rises.
        if self._is_shown and (percentage := round(100 * share)) > self._percentage:
            self._percentage = percentage
            self._send(types.WorkDoneProgressReport(percentage=percentage))

    def end(self) -> None:
        if self._is_shown:
            self._send(types.WorkDoneProgressEnd())

    def _send(self, value: object) -> None:
        self._server.progress(types.ProgressParams(self._token, value))

"""When a project is checked: the edited file at once, and the rest when the typing pauses."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygls.exceptions import FeatureNotificationError
from pygls.lsp.server import LanguageServer

from claimbook.lsp.diagnostics import Publisher
from claimbook.lsp.progress import progress
from claimbook.lsp.projects import Buffer, Layout, Project
from claimbook.lsp.watching import changes

_log = logging.getLogger(__name__)

_MOMENT = 0.002
"""Seconds until an edit is checked. Keystrokes that queued up meanwhile are taken together."""
_PAUSE = 0.25
"""Seconds without an edit after which the whole library is checked."""
_LONGEST_PAUSE = 2.0


class Session:
    """Everything runs on the server's event loop, so nothing needs a lock."""

    def __init__(self, layout: Layout, server: LanguageServer) -> None:
        has_library = layout.root.is_dir()
        with progress(server, "Reading the library", at_once=has_library):
            self.project = Project(layout, server.workspace.position_codec)
        self._is_first_check_due = has_library
        self._server = server
        self._publisher = Publisher(self.project, server.text_document_publish_diagnostics)
        self._edited: dict[Buffer, None] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._pause = _PAUSE
        self._watcher = asyncio.ensure_future(self._watch())

    def edit(self, buffer: Buffer, text: str, version: int) -> None:
        buffer.receive(text, version)
        self.project.buffers[buffer.path] = buffer
        self._edited[buffer] = None
        self._schedule(_MOMENT, self._show_edited)

    def close(self, buffer: Buffer) -> None:
        self._publisher.forget(buffer)
        self._edited.pop(buffer, None)
        del self.project.buffers[buffer.path]
        self.project.workspace.set_text(buffer.path, None)
        self._schedule(_MOMENT, self._show_edited)

    def stop(self) -> None:
        self._watcher.cancel()
        if self._timer:
            self._timer.cancel()

    def notice(self, paths: set[Path] | None) -> None:
        """Reads files that changed on the disk. With None, it looks at all of them."""
        with progress(self._server, "Reading the library"):
            self.project.workspace.update(paths)
        self._schedule(_MOMENT, self._show_edited)

    async def _watch(self) -> None:
        async for paths in changes(self.project.layout):
            self._guarded(partial(self.notice, paths))

    def _schedule(self, seconds: float, work: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._guarded, work)

    def _guarded(self, work: Callable[[], None]) -> None:
        """No request waits for this work, so a failure would otherwise pass in silence."""
        try:
            work()
        except Exception as error:
            _log.exception("checking failed")
            self._server.report_server_error(error, FeatureNotificationError)

    def _show_edited(self) -> None:
        edited, self._edited = self._edited, {}
        self.project.catch_up()
        for buffer in edited:
            self._publisher.show_file(buffer)
        self._schedule(self._pause, self._show_all)

    def _show_all(self) -> None:
        start = time.perf_counter()
        with progress(self._server, "Checking the library", at_once=self._is_first_check_due):
            self._publisher.show_all()
        self._is_first_check_due = False
        # The longer this takes, the surer we must be that the typing has stopped.
        self._pause = min(_PAUSE + 4 * (time.perf_counter() - start), _LONGEST_PAUSE)
        abilities = self._server.client_capabilities.workspace
        if abilities and abilities.inlay_hint and abilities.inlay_hint.refresh_support:
            self._server.workspace_inlay_hint_refresh(None)

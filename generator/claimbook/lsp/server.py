"""The messages of the protocol, each passed on to the module that answers it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from claimbook.authoring.files import CannotEdit
from claimbook.lsp import completion, fixes, hover, navigation
from claimbook.lsp.positions import absolute
from claimbook.lsp.projects import Buffer, Layout
from claimbook.lsp.session import Session
from claimbook.lsp.symbols import Occurrence


class Server(LanguageServer):
    root: Path | None = None
    """The library that the user named, if any."""

    def __init__(self) -> None:
        super().__init__("claimbook", version("claimbook"), types.TextDocumentSyncKind.Full)
        self.sessions: dict[Layout, Session] = {}
        self.buffers: dict[str, Buffer] = {}

    def session_of(self, buffer: Buffer) -> Session:
        return self.sessions[buffer.project.layout]

    def current(self, document: types.TextDocumentIdentifier) -> Buffer | None:
        """The open file, once the workspace has all that was typed. None if we ignore the file."""
        if buffer := self.buffers.get(document.uri):
            buffer.project.catch_up()
        return buffer


server = Server()


def serve(root: Path | None) -> None:
    server.root = root and absolute(root)
    server.start_io()


@server.feature(types.EXIT)
def _exit(params: None) -> None:
    """Stops all checking, since pygls hangs if a finding is sent after it closes its output."""
    for session in server.sessions.values():
        session.stop()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _open(params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    if not (name := to_fs_path(document.uri)):
        return
    path = absolute(name)
    if (layout := Layout.around(path, server.root)).covers(path):
        if layout not in server.sessions:
            server.sessions[layout] = Session(layout, server)
        session = server.sessions[layout]
        buffer = server.buffers[document.uri] = Buffer(session.project, document.uri, path)
        session.edit(buffer, document.text, document.version)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _change(params: types.DidChangeTextDocumentParams) -> None:
    document = params.text_document
    if (buffer := server.buffers.get(document.uri)) and params.content_changes:
        server.session_of(buffer).edit(buffer, params.content_changes[-1].text, document.version)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _close(params: types.DidCloseTextDocumentParams) -> None:
    if buffer := server.buffers.pop(params.text_document.uri, None):
        server.session_of(buffer).close(buffer)


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    buffer = server.current(params.text_document)
    return hover.hover(buffer, buffer.grid.index(params.position)) if buffer else None


@server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
def _inlay_hints(params: types.InlayHintParams) -> list[types.InlayHint]:
    buffer = server.current(params.text_document)
    return (
        list(hover.values_of_placeholders(buffer, *_ends(buffer, params.range))) if buffer else []
    )


@server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=completion.TRIGGERS)
)
def _complete(params: types.CompletionParams) -> types.CompletionList | None:
    buffer = server.current(params.text_document)
    return completion.complete(buffer, buffer.grid.index(params.position)) if buffer else None


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def _code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    buffer = server.current(params.text_document)
    return list(fixes.quick_fixes(buffer, *_ends(buffer, params.range))) if buffer else []


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def _definition(params: types.DefinitionParams) -> list[types.Location]:
    buffer = server.current(params.text_document)
    if buffer and (symbol := _symbol(buffer, params.position)):
        return _locations(buffer, navigation.definitions(buffer, symbol))
    return []


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
def _references(params: types.ReferenceParams) -> list[types.Location]:
    buffer = server.current(params.text_document)
    if buffer and (symbol := _symbol(buffer, params.position)):
        found = navigation.references(buffer, symbol)
        with_declaration = params.context.include_declaration
        return _locations(buffer, (each for each in found if with_declaration or not each.declares))
    return []


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
    if not (buffer := server.current(params.text_document)):
        return None
    with _refusals():
        symbol = navigation.require_renamable(buffer, _symbol(buffer, params.position))
    return types.PrepareRenamePlaceholder(buffer.grid.range(symbol.start, symbol.end), symbol.name)


@server.feature(types.TEXT_DOCUMENT_RENAME)
def _rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
    if not (buffer := server.current(params.text_document)):
        return None
    # Edits to a closed file must fit it as it is now, even if the watcher has not yet heard.
    server.session_of(buffer).notice(None)
    with _refusals():
        symbol = navigation.require_renamable(buffer, _symbol(buffer, params.position))
        if symbol.kind == "id" and not _can_move_files():
            raise CannotEdit("this editor can't move files: run `claimbook rename`")
        edit = navigation.rename(buffer, symbol, params.new_name)
    if symbol.kind == "id" and (broken := sorted(buffer.project.library.unreadable)):
        message = f"These can't be read, and were left as they are: {', '.join(broken)}"
        server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))
    return edit


def _can_move_files() -> bool:
    abilities = server.client_capabilities.workspace
    edits = abilities.workspace_edit if abilities else None
    return bool(edits and types.ResourceOperationKind.Rename in (edits.resource_operations or ()))


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except CannotEdit as reason:
        raise JsonRpcException(str(reason), types.LSPErrorCodes.RequestFailed) from None


def _symbol(buffer: Buffer, position: types.Position) -> Occurrence | None:
    return navigation.occurrence_at(buffer, buffer.grid.index(position))


def _ends(buffer: Buffer, range: types.Range) -> tuple[int, int]:
    return buffer.grid.index(range.start), buffer.grid.index(range.end)


def _locations(buffer: Buffer, found: Iterable[Occurrence]) -> list[types.Location]:
    return [buffer.project.grid(each.file).location(each.start, each.end) for each in found]

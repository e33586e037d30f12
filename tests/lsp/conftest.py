"""An editor made of pygls's client, which talks to the real `claimbook lsp`."""

import asyncio
import re
import time
from itertools import count
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

PATIENCE = 60
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]*\Z")


class Editor:
    """Files go by their paths in the project. `‸` in a snippet of text stands for the cursor."""

    def __init__(self, project, *options, encoding="utf-16", moves_files=True, shows_progress=True):
        self.project, self.loop = project, asyncio.new_event_loop()
        self.texts, self.published, self.messages = {}, {}, []
        self._codec = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}[encoding]
        self._versions, self._version = count(1), {}
        client = self.client = LanguageClient("tests", "1")

        @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def _(params):
            self.published[self.name(params.uri)] = params

        client.feature(types.WINDOW_SHOW_MESSAGE)(lambda params: self.messages.append(params))
        self.progress = {}
        """For each token that the server made, the values that it then sent."""

        @client.feature(types.WINDOW_WORK_DONE_PROGRESS_CREATE)
        def _(params):
            self.progress[params.token] = []

        @client.feature(types.PROGRESS)
        def _(params):
            self.progress[params.token].append(params.value)

        self.run(client.start_io(*project.command, "lsp", *options, cwd=project.root))
        operations = [types.ResourceOperationKind.Rename] * moves_files
        abilities = types.ClientCapabilities(
            types.WorkspaceClientCapabilities(
                workspace_edit=types.WorkspaceEditClientCapabilities(True, operations)
            ),
            window=types.WindowClientCapabilities(work_done_progress=shows_progress),
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
        )
        self.run(client.initialize_async(types.InitializeParams(abilities)))
        self.notify(client.initialized, types.InitializedParams())

    def run(self, work):
        return self.loop.run_until_complete(asyncio.wait_for(work, PATIENCE))

    def notify(self, send, params):
        async def sending():
            send(params)
            await asyncio.sleep(0)

        self.run(sending())

    def quit(self):
        self.run(self.client.shutdown_async(None))
        self.notify(self.client.exit, None)
        self.run(self.client.stop())
        self.loop.close()
        assert self.client._server.returncode == 0
        assert [each for each in self.messages if each.type == types.MessageType.Error] == []

    def uri(self, name):
        return (self.project.root / name).as_uri()

    def name(self, uri):
        return Path(unquote(urlsplit(uri).path)).relative_to(self.project.root).as_posix()

    def document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def text(self, name):
        if name in self.texts:
            return self.texts[name]
        return self.project.read(name).removeprefix("\ufeff")

    def type(self, name, text=None):
        """Opens the file if need be, and gives it this text."""
        text, uri = self.text(name) if text is None else text, self.uri(name)
        version = self._version[name] = next(self._versions)
        if name in self.texts:
            change = types.TextDocumentContentChangeWholeDocument(text)
            document = types.VersionedTextDocumentIdentifier(version=version, uri=uri)
            params = types.DidChangeTextDocumentParams(document, [change])
            self.notify(self.client.text_document_did_change, params)
        else:
            params = types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "", version, text))
            self.notify(self.client.text_document_did_open, params)
        self.texts[name] = text

    def replace(self, name, old, new):
        assert old in self.text(name)
        self.type(name, self.text(name).replace(old, new, 1))

    def close(self, name):
        del self.texts[name]
        params = types.DidCloseTextDocumentParams(self.document(name))
        self.notify(self.client.text_document_did_close, params)

    def expect(self, look, wanted):
        """Findings come when they are ready, so this waits until `look()` gives what is wanted."""
        deadline = time.monotonic() + PATIENCE
        while look() != wanted and time.monotonic() < deadline:
            self.run(asyncio.sleep(0.01))
        assert look() == wanted

    def findings(self, name):
        """For the file's present text: each rule, with what is underlined."""
        self.expect(lambda: getattr(self.published.get(name), "version", 0), self._version[name])
        return [(d.code, self.covered(name, d.range)) for d in self.published[name].diagnostics]

    def rules(self):
        shown = {name: [d.code for d in p.diagnostics] for name, p in self.published.items()}
        return {name: rules for name, rules in shown.items() if rules}

    def index(self, name, position):
        lines, (codec, width) = LINE.findall(self.text(name)), self._codec
        before = lines[position.line].encode(codec)[: position.character * width].decode(codec)
        return len("".join(lines[: position.line]) + before)

    def covered(self, name, range):
        return self.text(name)[self.index(name, range.start) : self.index(name, range.end)]

    def position(self, name, snippet):
        index = self.text(name).index(snippet.replace("‸", "")) + snippet.index("‸")
        lines, (codec, width) = re.split(r"\r\n?|\n", self.text(name)[:index]), self._codec
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // width)

    def ask(self, request, kind, name, snippet, **more):
        if name not in self.texts:
            self.type(name)
        at = self.position(name, snippet)
        place = (
            {"range": types.Range(at, at)} if kind is types.CodeActionParams else {"position": at}
        )
        send = getattr(self.client, f"text_document_{request}_async")
        return self.run(send(kind(text_document=self.document(name), **place, **more)))

    def edited(self, name, edits):
        text = self.text(name)
        for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
            start, end = self.index(name, edit.range.start), self.index(name, edit.range.end)
            text = text[:start] + edit.new_text + text[end:]
        return text

    def apply(self, edit):
        for uri, edits in (edit.changes or {}).items():
            self.type(self.name(uri), self.edited(self.name(uri), edits))
        for change in edit.document_changes or ():
            if isinstance(change, types.RenameFile):
                old, new = self.name(change.old_uri), self.name(change.new_uri)
                text = self.text(old)
                (self.project.root / old).rename(self.project.root / new)
                self.close(old)
                self.type(new, text)
            else:
                name = self.name(change.text_document.uri)
                assert change.text_document.version == self._version.get(name)
                self.type(name, self.edited(name, change.edits))

    def save_all(self):
        for name, text in self.texts.items():
            self.project.write(name, text.encode())


@pytest.fixture
def start(project):
    """Starts an editor in the project, whose path has a space and an accent."""
    project.root /= "mes notes d'été"
    project.root.mkdir()
    editors = []

    def start(*options, **abilities):
        editors.append(Editor(project, *options, **abilities))
        return editors[-1]

    yield start
    for editor in editors:
        editor.quit()


@pytest.fixture
def editor(project, start):
    project.copy("worked")
    return start()

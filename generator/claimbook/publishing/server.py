"""The preview over HTTP, for this machine only. Its pages reload when it changes."""

import mimetypes
import secrets
import sys
from contextlib import suppress
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any
from urllib.parse import unquote, urlsplit

from claimbook.publishing.preview import Preview
from claimbook.publishing.project import described

HOST = "127.0.0.1"
_CHANGES = "/.claimbook/changes"
_HEARTBEAT_SECONDS = 15
# A hidden tab hangs up, since a browser keeps only six connections to a host.
_RELOAD = f"""<script>{{
let changes;
const listen = () => {{
  changes?.close();
  if (document.hidden) return;
  changes = new EventSource("{_CHANGES}");
  changes.onmessage = (event) => event.data !== "VERSION" && location.reload();
}};
document.addEventListener("visibilitychange", listen);
listen();
}}</script>"""


class Server(ThreadingHTTPServer):
    preview: Preview
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.url = f"http://{HOST}:{self.server_address[1]}/"
        # So that an open page reloads after a restart, too.
        self.run = secrets.token_hex(4)

    def server_bind(self) -> None:
        # HTTPServer's would look up the host's name, which can take seconds.
        TCPServer.server_bind(self)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for findings."""

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        if not self._is_for_this_machine():
            self.send_error(HTTPStatus.FORBIDDEN, "The preview answers only to localhost")
        elif path == _CHANGES and self.command == "GET":
            self._stream_versions()
        else:
            self._send_file(path, query)

    do_HEAD = do_GET

    def _is_for_this_machine(self) -> bool:
        """A web page elsewhere could otherwise read drafts, by pointing its own name here."""
        with suppress(ValueError):
            name = urlsplit("//" + self.headers.get("Host", HOST)).hostname
            return name in (HOST, "localhost", "::1")
        return False

    def _send_file(self, url: str, query: str) -> None:
        preview = self.server.preview
        path = unquote(url).removeprefix("/") + ("index.html" if url.endswith("/") else "")
        with preview.changed:
            version, errors = self._version(), preview.errors()
            status = HTTPStatus.OK if preview.has(path) else HTTPStatus.NOT_FOUND
            is_folder = status != HTTPStatus.OK and preview.has(f"{path}/index.html")
            path = path if status == HTTPStatus.OK else "404.html"
            try:
                content = preview.read(path) or b""
            except Exception as error:  # From a template that the user is editing.
                status, path = HTTPStatus.INTERNAL_SERVER_ERROR, "500.html"
                content = f"<!doctype html><pre>{escape(described(error))}</pre>".encode()
        if is_folder:
            self._send(HTTPStatus.FOUND, {"Location": f"{url}/{query and '?'}{query}"}, b"")
            return
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        if kind == "text/html":
            page, end, rest = content.rpartition(b"</body>")
            added = (errors + _RELOAD.replace("VERSION", version)).encode(errors="replace")
            content = page + added + end + rest if end else content + added
            kind += "; charset=utf-8"
        # Material's own files have their contents' hash in their names.
        lasting = path.startswith("assets/") and (".min." in path or path.endswith(".woff2"))
        cache = "max-age=3600" if lasting else "no-store"
        self._send(status, {"Content-Type": kind, "Cache-Control": cache}, content)

    def _send(self, status: HTTPStatus, headers: dict[str, str], content: bytes | None) -> None:
        self.send_response(status)
        length = {} if content is None else {"Content-Length": str(len(content))}
        for name, value in (headers | length).items():
            self.send_header(name, value)
        self.end_headers()
        if content and self.command == "GET":
            self.wfile.write(content)

    def _version(self) -> str:
        return f"{self.server.run}-{self.server.preview.version}"

    def _stream_versions(self) -> None:
        changed = self.server.preview.changed
        headers = {"Content-Type": "text/event-stream", "Cache-Control": "no-store"}
        self._send(HTTPStatus.OK, headers, None)
        sent = ""
        while True:
            with changed:
                if self._version() == sent:
                    changed.wait(_HEARTBEAT_SECONDS)
                sent = self._version()
            self.wfile.write(f"retry: 500\ndata: {sent}\n\n".encode())

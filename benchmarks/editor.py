"""Types in a file through the language server, and prints the seconds of each wait as JSON."""

import asyncio
import json
import re
import statistics
import sys
import time
from pathlib import Path

import click
from lsprotocol import types
from pygls.lsp.client import LanguageClient

KEYSTROKES = 9
# In seconds: time for the whole library to be checked between two bursts of typing.
REST = 3


def with_claim(text: str, file: Path, key: str, claim: str) -> str:
    """In an item, the claim takes the place of this key's text."""
    if file.suffix not in (".yml", ".yaml"):
        return f"${claim}$\n\n{text}"
    return re.sub(rf"(?m)^{key}:.*\n(?:[ \t].*\n|\n)*", f"{key}: ${claim}$\n", text, count=1)


async def measure(folder: Path, file: Path) -> dict[str, float]:
    client, uri, text = LanguageClient("benchmark", "1"), file.as_uri(), file.read_text("utf-8")
    published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: published.put_nowait(p))
    versions = iter(range(1, 10**6))

    async def shown(words: str) -> None:
        while not any(words in each.message for each in (await published.get()).diagnostics):
            pass

    async def keystroke(key: str = "statement") -> float:
        start, version = time.perf_counter(), next(versions)
        claim = f"1/2+1/3={version}/7"
        change = types.TextDocumentContentChangeWholeDocument(with_claim(text, file, key, claim))
        name = types.VersionedTextDocumentIdentifier(version=version, uri=uri)
        client.text_document_did_change(types.DidChangeTextDocumentParams(name, [change]))
        await asyncio.wait_for(shown(claim), 600)
        return time.perf_counter() - start

    async def answered() -> float:
        start = time.perf_counter()
        at = types.HoverParams(types.TextDocumentIdentifier(uri), types.Position(0, 0))
        await client.text_document_hover_async(at)
        return time.perf_counter() - start

    start = time.perf_counter()
    await client.start_io(sys.executable, "-m", "claimbook", "lsp", "--items", str(folder))
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    opened = types.TextDocumentItem(uri, "", 0, text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(opened))
    await keystroke()
    seconds = {"start to first finding": time.perf_counter() - start}
    await asyncio.sleep(REST)
    await answered()
    await asyncio.sleep(REST)
    times = [await keystroke() for _ in range(KEYSTROKES)]
    seconds["keystroke to finding"] = statistics.median(times)
    times = [await keystroke("title") for _ in range(KEYSTROKES)]
    seconds["the same in a title"] = statistics.median(times)
    waits, until = [], time.perf_counter() + REST
    while time.perf_counter() < until:
        waits.append(await answered())
        await asyncio.sleep(0.01)
    seconds["longest stall in a pause"] = max(waits)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return seconds


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.argument("file", type=click.Path(exists=True, resolve_path=True, path_type=Path))
def main(folder: Path, file: Path) -> None:
    click.echo(json.dumps(asyncio.run(measure(folder, file))))


if __name__ == "__main__":
    main()

"""Times claimbook on the shipped library and on a large one, beside other generators.

The large library is LIBRARY, or else a generated one. It is copied first, and its findings are
put in a baseline. Zensical comes with the `bench` extra; the editor needs `lsp`, and the
browser `dev` and Chromium.
"""

import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import click
from generate import SHAPES
from measure import Measure, cold, cold_with_workers, edit_to_page

HERE = Path(__file__).resolve().parent
PEERS = ("zensical", "mkdocs")
CLAIMBOOK = (sys.executable, "-m", "claimbook")
MKDOCS = (sys.executable, "-m", "mkdocs")
SETTINGS = "site_name: Library\ntheme: material\nplugins: [claimbook]\n"
ZENSICAL_BUILD, ZENSICAL_EDIT = "Zensical: build", "Zensical: save to page"


class Row(NamedTuple):
    name: str
    measure: Measure
    against: str | None = ZENSICAL_BUILD


def script(name: str, *arguments: object) -> str:
    """In a process of its own: a child's peak memory starts at its parent's."""
    command = [sys.executable, str(HERE / name), *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def peer_rows(peers: tuple[str, ...], folder: Path, item: str, runs: int) -> Iterator[Row]:
    if "zensical" in peers:
        zensical = shutil.which("zensical", path=Path(sys.executable).parent) or "zensical"
        if not shutil.which(zensical):
            raise click.UsageError("install the `bench` extra, or leave Zensical out with --peer")
        yield Row(ZENSICAL_BUILD, cold([zensical, "build"], folder, runs))
    if "mkdocs" in peers:
        yield Row("MkDocs and Material: build", cold([*MKDOCS, "build", "-q"], folder, runs))
    if "zensical" in peers:
        file = folder / f"docs/items/{item}.md"
        text = file.read_bytes()
        serve = [zensical, "serve", "--dev-addr", "127.0.0.1:{port}"]
        measure = edit_to_page(
            serve, folder, item, lambda word: file.write_bytes(text + f"\n{word}\n".encode()), runs
        )
        yield Row(ZENSICAL_EDIT, measure, ZENSICAL_EDIT)


def our_rows(folder: Path, file: Path, site: Path, runs: int) -> Iterator[Row]:
    """Leaves the built site at `site`, where no cold start removes it."""
    yield Row("claimbook check", cold_with_workers([*CLAIMBOOK, "check"], folder, runs))
    one = str(file.relative_to(folder))
    yield Row("claimbook check, one file", cold([*CLAIMBOOK, "check", one], folder, runs))
    yield Row(
        "mkdocs build, with the plugin", cold_with_workers([*MKDOCS, "build", "-q"], folder, runs)
    )
    yield Row("claimbook build", cold_with_workers([*CLAIMBOOK, "build"], folder, runs))
    (folder / "site").rename(site)
    text = file.read_text("utf-8")
    place = first_word_of_statement(text)

    def edit(word: str) -> None:
        file.write_text(f"{text[:place]}{word} {text[place:]}", "utf-8")

    serve = [*CLAIMBOOK, "serve", "--port", "{port}"]
    measure = edit_to_page(serve, folder, file.stem, edit, runs)
    yield Row("claimbook serve: save to page", measure, ZENSICAL_EDIT)
    file.write_text(text, "utf-8")


def first_word_of_statement(text: str) -> int:
    after_key = text[text.index("\nstatement:") + len("\nstatement:") :]
    return len(text) - len(after_key.lstrip(" |>+-'\"\r\n"))


def command_rows(folder: Path, file: Path, runs: int) -> Iterator[Row]:
    """Those that change the library run once."""
    item = file.stem
    review = ["review", item, "--kind=judge", "--actor=model", "--verdict=pass"]
    for command in (["schema"], ["eval", "--item", item, "1/2+1/3"], ["impact", item], ["fix"]):
        yield Row(f"claimbook {command[0]}", cold([*CLAIMBOOK, *command], folder, runs), None)
    for command in (["init", "new"], ["new", "lemma", "a-new"], review, ["rename", item, "a-name"]):
        yield Row(f"claimbook {command[0]}", cold([*CLAIMBOOK, *command], folder, 1), None)


def script_rows(label: str, name: str, *arguments: object) -> Iterator[Row]:
    for task, seconds in json.loads(script(name, *arguments)).items():
        yield Row(f"{label}: {task}", Measure(seconds, 0), None)


def shipped_rows(folder: Path, runs: int) -> Iterator[Row]:
    shutil.copytree(HERE.parent / "items", folder / "items")
    for command in (["eval", "1/2+1/3"], ["check"], ["build"]):
        measure = cold([*CLAIMBOOK, *command], folder, runs)
        yield Row(f"shipped library: {command[0]}", measure, None)


def print_table(*sources: Iterable[Row]) -> None:
    """Each row as soon as it is measured."""
    click.echo(f"| {'command':<30} | seconds | peak MB | times faster than Zensical |")
    click.echo("|---|--:|--:|--:|")
    seconds: dict[str | None, float] = {}
    for source in sources:
        for name, measure, against in source:
            seconds[name] = measure.seconds
            ratio = f"{seconds[against] / measure.seconds:.1f}" if against in seconds else ""
            memory = f"{measure.megabytes:.0f}" if measure.megabytes else ""
            figures = f"{measure.seconds:7.3f} | {memory:>7} | {ratio:>26}"
            click.echo(f"| {name:<30} | {figures} |")


@click.command(help=__doc__)
@click.argument("library", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--items", default=3000, show_default=True, help="The generated library's size.")
@click.option(
    "--shape",
    type=click.Choice(list(SHAPES)),
    default="realistic",
    help="; ".join(f"{shape}: {meaning}" for shape, meaning in SHAPES.items()),
)
@click.option(
    "--peer",
    "peers",
    type=click.Choice([*PEERS, "none"]),
    multiple=True,
    default=PEERS,
    show_default=True,
)
@click.option(
    "--browser/--no-browser", default=bool(shutil.which("chromium") and find_spec("playwright"))
)
@click.option("--runs", type=click.IntRange(1), default=3, show_default=True)
def main(
    library: Path | None, items: int, shape: str, peers: tuple[str, ...], browser: bool, runs: int
) -> None:
    with tempfile.TemporaryDirectory(prefix="claimbook-benchmark-") as scratch:
        names = ("ours", "theirs", "shipped", "site")
        ours, theirs, shipped, site = (Path(scratch, name) for name in names)
        if library:
            shutil.copytree(library, ours / "items")
        else:
            script("generate.py", ours / "items", "--items", items, "--shape", shape)
        (ours / "docs").mkdir()
        (ours / "mkdocs.yml").write_text(SETTINGS)
        cold([*CLAIMBOOK, "check", "--update-baseline"], ours, 1)
        file = Path(script("peer_pages.py", ours / "items", theirs))
        count = len(list((theirs / "docs/items").iterdir()))
        machine = (
            f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
        )
        click.echo(f"{library or shape}: {count:,} items; {machine}; median of {runs}\n")
        print_table(
            peer_rows(peers, theirs, file.stem, runs),
            our_rows(ours, file, site, runs),
            script_rows("editor", "editor.py", ours / "items", file) if find_spec("pygls") else (),
            script_rows("API", "api.py", ours / "items", file),
            script_rows("browser", "browser.py", site, file.stem, runs) if browser else (),
            command_rows(ours, file, runs),
            shipped_rows(shipped, runs),
        )
        sizes = [page.stat().st_size for page in (site / "items").glob("*/index.html")]
        largest = sorted(sizes)[-count:]  # The others are the redirects of aliases.
        click.echo(f"\nItem pages average {sum(largest) / count / 1000:.1f} kB.")


if __name__ == "__main__":
    main()

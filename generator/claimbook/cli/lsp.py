from importlib.util import find_spec
from pathlib import Path

import click

from claimbook.cli.options import Misuse


@click.command("lsp")
@click.option(
    "--items",
    "root",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The library's folder.  [default: the nearest one to each file]",
)
@click.option("--stdio", is_flag=True, expose_value=False, help="Some editors pass this; ignored.")
def command(root: Path | None) -> None:
    """Serve an editor, by the Language Server Protocol on standard input and output."""
    if not find_spec("pygls"):
        raise Misuse(
            "the language server needs the extra `lsp`: "
            "run `pip install '.[lsp]'` in a clone of claimbook, or `pip install pygls`"
        )
    from claimbook.lsp.server import serve

    serve(root)

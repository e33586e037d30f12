"""Arguments and printing only. Each command's module is imported when it is called."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from claimbook.memory import spare_the_collector

COMMANDS = {
    "init": "init",
    "new": "new",
    "check": "check",
    "fix": "fix",
    "eval": "evaluate",
    "serve": "serve",
    "lsp": "lsp",
    "build": "build",
    "export": "export",
    "review": "review",
    "lean": "lean",
    "draw": "draw",
    "impact": "impact",
    "rename": "rename",
    "import": "importing",
    "schema": "schema",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"claimbook.cli.{COMMANDS[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        from claimbook.authoring.files import CannotEdit
        from claimbook.cli.options import Misuse
        from claimbook.cli.printing import harmless
        from claimbook.reading.library import NoLibrary

        try:
            return super().invoke(ctx)
        except (CannotEdit, NoLibrary) as error:
            raise Misuse(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(harmless(f"{where}{error.strerror or error}")) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="claimbook")
def program() -> None:
    """Check a library of mathematics, recomputing every number in its text, and build its site."""


def main() -> None:
    spare_the_collector()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    program(prog_name="claimbook")

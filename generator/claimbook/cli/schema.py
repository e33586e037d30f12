import json

import click

from claimbook.reading.format import json_schema


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of the format, for editors."""
    click.echo(json.dumps(json_schema(), indent=2))

from pathlib import Path

import click

from claimbook.checking.claims.evaluation import (
    Evaluation,
    VisibleName,
    evaluate_formula,
    visible_names,
)
from claimbook.cli.locating import is_library_named, library_option
from claimbook.cli.options import Misuse, find_item, open_around
from claimbook.cli.printing import print_findings, say
from claimbook.model.library import Library
from claimbook.reading.library import assemble
from claimbook.reading.selection import Selection


# `-2^2` is a formula, not an option.
@click.command(
    "eval", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("latex", required=False)
@click.option("--item", "name", metavar="ID", help="Use this item's names; alone, list them.")
@library_option
def command(latex: str | None, name: str | None, root: Path) -> None:
    """Print the value of a formula, or the verdict on a claim.

    Marks go after dollars: '$x^2\\ge0${for x \\in \\{-1,0,1\\}}'.
    """
    if latex is None and name is None:
        raise Misuse("give a formula, or --item ID to list the names that an item sees")
    library = _open(root, name)
    item = find_item(library, name) if name else None
    if broken := [finding for finding in library.findings if finding.item in (None, name)]:
        print_findings(broken, library)
        raise click.exceptions.Exit(1)
    if latex is None:
        say("\n".join(map(_described, visible_names(library, item))) or f"{name} sees no names")
        return
    evaluation = evaluate_formula(latex, library, item)
    say(_verdict(evaluation))
    if evaluation.status in ("refuted", "suspect", "partial", "unchecked"):
        raise click.exceptions.Exit(1)


def _open(root: Path, name: str | None) -> Library:
    """Only the files that the answer depends on. Plain arithmetic needs no library at all."""
    if name or is_library_named() or root.is_dir():
        return open_around(Selection(root), [name] if name else [])
    return assemble(root, [])


def _verdict(evaluation: Evaluation) -> str:
    if evaluation.status is None:
        return evaluation.shown or ""
    details = (evaluation.value and f"computed {evaluation.value}", evaluation.reason)
    return ": ".join(filter(None, (evaluation.status, "; ".join(filter(None, details)))))


def _described(name: VisibleName) -> str:
    formula = " ".join(name.formula.split())
    formula = formula if formula.startswith(r"\sim") else f"= {formula}"
    line = f"{name.head} {formula}\n    {'input of' if name.is_input else 'from'} {name.origin}"
    return f"{line}, value {name.value}" if name.value and not name.is_input else line

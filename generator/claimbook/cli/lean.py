"""`claimbook lean`: the only command that starts Lean, which can run any code."""

from collections import Counter
from pathlib import Path
from textwrap import indent

import click

from claimbook.authoring.files import unwinding_on_termination
from claimbook.authoring.reviews import add_review
from claimbook.cli.locating import library_option
from claimbook.cli.options import Misuse, find_item, open_around, open_library, timeout_option
from claimbook.cli.printing import print_findings, progress, say
from claimbook.lean import verifying
from claimbook.lean.program import Lean, NoLean
from claimbook.lean.sources import NothingToCheck
from claimbook.model.item import Formal, Item
from claimbook.reading.selection import Selection

_HOW_TO_GET_IT = (
    "Install Lean 4 with elan (https://lean-lang.org/install), or with "
    "`conda install -c conda-forge lean4`. No other command needs it."
)
_WORDS = {"pass": "passed", "fail": "failed", None: "not checked"}
_ERRORS_SHOWN = 5


@click.command("lean")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option(
    "--project",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="A built Lake project, for proofs that import Mathlib or modules of yours.",
)
@timeout_option(300, "The time limit for each item.")
@library_option
def command(ids: tuple[str, ...], project: Path | None, timeout: float, root: Path) -> None:
    """Check formal proofs with your Lean, and record each outcome as a review.

    Lean code can do anything that you can: read a stranger's before you run it.
    """
    library = open_around(Selection(root), ids) if ids else open_library(root)
    formal = [item for item in library.items.values() if item.is_formal]
    items = list(dict.fromkeys(find_item(library, name) for name in ids)) or formal
    # A file with a mistake in it may have lost the very keys that are to be checked.
    names = {item.id for item in items} | (set() if ids else library.unreadable)
    mistakes = [finding for finding in library.findings if finding.item in names]
    print_findings(mistakes, library)
    broken = {finding.item for finding in mistakes}
    counts = Counter({_WORDS[None]: len(broken)})
    # A signal to us does not reach Lean, so our `finally` blocks must run to end it.
    click.get_current_context().with_resource(unwinding_on_termination())
    runner, version = _start(project)
    for item in (item for item in items if item.id not in broken):
        try:
            with progress(f"Checking {item.id}"):
                premises = library.rests_on(item)
                outcome = verifying.verify(item.formal or Formal(), premises, runner, timeout)
        except NothingToCheck as reason:
            if not ids:
                counts["with no proof to check"] += 1
                continue
            outcome = verifying.Outcome(None, str(reason))
        if outcome.verdict:
            review = {"kind": "lean", "actor": "tool", "verdict": outcome.verdict}
            add_review(library, item, review | {"by": f"Lean {version}", "note": outcome.note})
        counts[_WORDS[outcome.verdict]] += 1
        _tell(item, outcome)
    told = ", ".join(f"{number:,} {word}" for word, number in counts.items() if number)
    say(f"Lean {version}: {told or 'no item has a `formal` key'}")
    clean = counts[_WORDS["pass"]] and not (counts[_WORDS["fail"]] or counts[_WORDS[None]])
    if not clean:
        raise click.exceptions.Exit(1)


def _start(project: Path | None) -> tuple[Lean, str]:
    try:
        runner = Lean.find(project)
        return runner, verifying.version(runner)
    except NoLean as error:
        raise Misuse(f"{error}\n{_HOW_TO_GET_IT}") from None


def _tell(item: Item, outcome: verifying.Outcome) -> None:
    say(f"{item.id}: {_WORDS[outcome.verdict]}: {outcome.note}")
    for detail in filter(None, (*outcome.errors[:_ERRORS_SHOWN], outcome.details)):
        say(indent(detail, "  "))
    if outcome.verdict == "pass" and item.formal and item.formal.status == "open":
        say("  its `formal.status` still says `open`: change that to `proved`")

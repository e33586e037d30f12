"""`claimbook build`."""

import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import click

from claimbook.cli.locating import is_library_named, library_option
from claimbook.cli.options import Misuse
from claimbook.cli.printing import harmless, print_findings, print_summary, progress, say
from claimbook.documents.project import load_site
from claimbook.memory import leave_to_the_system
from claimbook.publishing.layout import config_file
from claimbook.reading.library import NoLibrary


def _import_the_rest() -> None:
    import_module("claimbook.publishing.project")


@click.command("build")
@library_option
@click.option("--drafts", is_flag=True, help="Publish drafts too.")
@click.option("--default-site-url", metavar="URL", help="Its address, if `site_url` is not set.")
def command(root: Path, drafts: bool, default_site_url: str | None) -> None:
    """Check the library and write its site. With any error, the previous site stays."""
    library = None
    # Importing MkDocs takes a twentieth of a build, so the reading starts first.
    with progress("Reading"), suppress(NoLibrary):
        library = load_site(root, config_file(Path()), _import_the_rest)
    from claimbook.checking import Check
    from claimbook.publishing.project import BadSetup, BuildFailed, Project, warnings_to

    try:
        with warnings_to(say):
            project = Project(default_site_url)
            drafts = drafts or project.drafts
            with progress("Checking"):
                root = root if is_library_named() else project.root
                if not library or library.root != root:
                    library = load_site(root, config_file(Path()))
                check = Check(library, parallel=True, keeps_results=False)
                is_blocked = check.begin().blockers(drafts=drafts)
            with progress("Building"):
                if not is_blocked:
                    project.build(check, drafts=drafts)
                report = check.finish()
    except BadSetup as error:
        raise Misuse(str(error)) from None
    except BuildFailed as error:
        raise click.ClickException(harmless(f"{error}\nNothing was published.")) from None
    blockers = report.blockers(drafts=drafts)
    print_findings(blockers, report.library)
    print_summary(report)
    if blockers:
        say("Nothing was published.")
        raise click.exceptions.Exit(1)
    leave_to_the_system(report, project)
    aside = " The errors are in drafts, which were left out." if report.errors else ""
    say(f"The site is in {os.path.relpath(project.config.site_dir)}{os.sep}.{aside}")

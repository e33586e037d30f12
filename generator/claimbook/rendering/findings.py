"""What a preview shows of findings. It needs no template, since a template may be at fault."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from claimbook.model.finding import Finding
from claimbook.rendering.edition import Edition
from claimbook.rendering.routes import Urls
from claimbook.rendering.wording import count

_MOST_ERRORS = 200
_FINDING = Markup(
    '<p class="cb-finding cb-{0.severity}"><b>{0.severity}</b> {0.message}{1}'
    "<small>{2} · {0.rule}</small></p>"
)
_FAILURE = Markup('<p class="cb-finding cb-error"><b>error</b> {}</p>')
_BAR = Markup(
    '<aside class="cb-errors md-typeset" aria-label="Errors">'
    '<details open class="cb-fold"><summary>{}</summary>{}</details></aside>'
)


def findings(found: Iterable[Finding]) -> Markup:
    return Markup().join(map(_finding, found))


def _finding(finding: Finding, url: str | None = None) -> Markup:
    at = finding.position
    place = f"{at.file}:{at.line}:{at.column}"
    hint = Markup(" <span>{}</span>").format(finding.hint) if finding.hint else ""
    link = Markup('<a href="{}">{}</a>').format(url, place) if url else place
    return _FINDING.format(finding, hint, link)


def error_bar(edition: Edition, urls: Urls, failures: Sequence[str]) -> str:
    """The errors of the whole project, with links from the top of the server."""
    errors = [finding for finding in edition.all_findings if finding.severity == "error"]
    if not (errors or failures):
        return ""
    rows = [_FAILURE.format(failure) for failure in failures]
    for error in errors[:_MOST_ERRORS]:
        owner = edition.library.target(error.item or "")
        rows.append(_finding(error, f"/{urls.of(owner)}" if owner else None))
    if rest := errors[_MOST_ERRORS:]:
        rows.append(_FAILURE.format(f"And {len(rest):,} more: `claimbook check` lists them all."))
    return str(_BAR.format(count(len(errors) + len(failures), "error"), Markup().join(rows)))

"""A report as JSON, for other programs."""

from typing import Any, get_args

from msgspec.structs import asdict

from claimbook.checking.numerals import count_numerals, in_all
from claimbook.model.claim import Claim, Numerals
from claimbook.model.finding import Finding
from claimbook.model.report import JudgedReview, Report, Result
from claimbook.model.source import Position
from claimbook.verdict import Status

Json = dict[str, Any]


def as_json(report: Report) -> Json:
    library = report.library
    items = {name: result for name, result in report.results.items() if name in library.items}
    numerals = count_numerals(report)
    accepted = [finding for finding in report.findings if finding.baselined]
    return {
        "summary": {
            "items": len(items),
            "pages": sum(name in library.pages for name in report.results),
            "documents": sum(name in library.documents for name in report.results),
            "errors": len(report.errors),
            "warnings": len(report.warnings),
            "baselined": len(accepted),
            **{status: report.claim_counts[status] for status in get_args(Status)},
            "numerals": _numerals(in_all(numerals.values())),
        },
        "claims": [_claim(claim) for claim in report.claims],
        "diagnostics": [_finding(finding) for finding in report.findings if not finding.baselined],
        "baselined": [_finding(finding) for finding in accepted],
        "items": [_item(name, result, numerals[name]) for name, result in items.items()],
    }


def _place(position: Position) -> Json:
    return {"file": position.file, "line": position.line, "column": position.column}


def _claim(claim: Claim) -> Json:
    return {
        "item": claim.item,
        **_place(claim.position),
        "text": claim.text,
        "status": claim.status,
        "computed": claim.computed,
        "reason": claim.reason,
    }


def _finding(finding: Finding) -> Json:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "item": finding.item,
        **_place(finding.position),
        "message": with_hint(finding),
        "hint": finding.hint,
    }


def _numerals(counts: Numerals) -> Json:
    return {**asdict(counts), "percent_checked": round(counts.percent_checked, 1)}


def _item(name: str, result: Result, numerals: Numerals) -> Json:
    return {
        "id": name,
        "reviews": [_review(judged) for judged in result.reviews],
        "numerals": _numerals(numerals),
        "assumes": result.assumes,
        "assumption_count": result.assumption_count,
    }


def _review(judged: JudgedReview) -> Json:
    said = {key: getattr(judged.review, key) for key in ("kind", "actor", "verdict", "by")}
    return said | {"state": judged.state}


def with_hint(finding: Finding) -> str:
    return f"{finding.message}; {finding.hint}" if finding.hint else finding.message

"""Each rule's severity, as `_library.yml` sets it."""

from claimbook.checking.problem import Problem, as_subject
from claimbook.checking.rules import RULES
from claimbook.model.finding import Finding, Severity
from claimbook.model.library import Settings
from claimbook.model.source import Scalar
from claimbook.model.spelling import did_you_mean

_LEVELS: dict[str, Severity | None] = {"error": "error", "warning": "warning", "off": None}


class Severities:
    def __init__(self, settings: Settings) -> None:
        self._of: dict[str, Severity | None] = {name: rule.severity for name, rule in RULES.items()}
        self._set = {entry.name.value for entry in settings.rules}
        self.mistakes: list[Finding] = []
        for entry in settings.rules:
            name, level = entry.name.value, entry.value.value.lower()
            if name not in RULES:
                self._refuse(entry.name, f"there is no rule `{name}`", did_you_mean(name, RULES))
            elif RULES[name].reach == "fixed":
                self._refuse(entry.name, f"`{name}` is always an error: text would be lost")
            elif level not in _LEVELS:
                self._refuse(entry.value, f"`{level}` is not one of error, warning, off")
            else:
                self._of[name] = _LEVELS[level]

    def _refuse(self, at: Scalar, message: str, hint: str | None = None) -> None:
        self.mistakes.append(Finding("value-invalid", at.position(), message, hint=hint))

    def findings(self, rule: str, owner: str | None, problem: Problem) -> list[Finding]:
        """The problem as a finding, unless its rule is off."""
        severity = self._of[rule]
        if severity is None:
            return []
        if problem.is_grave and rule not in self._set:
            severity = "error"
        subject = as_subject(problem.subject)
        at, hint = problem.position, problem.hint
        return [Finding(rule, at, problem.message, owner, subject, hint, severity, end=problem.end)]

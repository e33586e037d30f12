"""A theorem or definition with its solutions, as the keys of an item."""

from claimbook.importing.formalpedia.dialect import (
    with_item_links,
    with_line_breaks,
    with_real_quotes,
)
from claimbook.importing.formalpedia.disproved import with_false_marked
from claimbook.importing.formalpedia.environment import Environment, deciding
from claimbook.importing.formalpedia.files import LeanFile, Solution, read_solution, read_statement
from claimbook.importing.free_text import as_date, plain_source, trim
from claimbook.importing.markdown import fenced, literal
from claimbook.importing.output import Block, Value, filled
from claimbook.reading.folder import MAX_FILE_BYTES

_LICENSE = "Apache-2.0"
_PLACED = ("name", "status", "author", "url", "title", "statement", "source")
# No heading starts with "Proof": such a section would count as the item's proof.
_ROLES = {
    "proof": "reported as a proof",
    "disproof": "a disproof",
    "sketch": "a sketch, not a proof",
    "attempt": "not accepted",
}


def item(
    environment: Environment, module: str, deps: list[str], notes: list[str]
) -> dict[str, Value]:
    entry = environment.entries[module]
    file = read_statement(entry.path, environment.root, notes)
    solutions = [read_solution(path, environment.root, notes) for path in entry.solutions]
    fields = file.fields
    name, status = fields["name"], fields["status"].lower()
    shown = _those_that_fit(file, solutions, notes)
    proof = next((s for s in deciding(status, shown) if s.role != "sketch"), None)
    linked: list[str] = []

    def id_of(target: str) -> str | None:
        found = [each for each in environment.modules_named(target) if each in environment.entries]
        if not found:
            notes.append(f"it links `{target}`, which is not imported; only the words are kept")
        linked.extend(found[:1])
        return environment.id(found[0]) if found else None

    def converted(text: str) -> str:
        return with_item_links(literal(text, notes), id_of)

    title = converted(_one_line(fields.get("title", ""))) or literal(f"`{name}`", notes)
    typed = trim(with_line_breaks(fields.get("statement", "")))
    statement = converted((typed or "Stated in Lean only.") + "\n")
    if status == "disproved":
        title, statement = with_false_marked(title), with_false_marked(statement)
    others = [other for other in entry.imported if other != module and other not in deps]
    mentioned = [each for each in dict.fromkeys(others + linked) if each not in (module, *deps)]
    if any(other in environment.entries for other in entry.main if other in others):
        notes.append("its solution imports a theorem that rests on it; that is under `mentions`")
    return {
        "kind": "definition" if status == "definition" else "theorem",
        "title": title,
        "authors": [author] if (author := _author(file)) else [],
        "date": _date(file),
        "proved_here": "false" if status == "proved" and not proof else "",
        "deps": [environment.id(other) for other in deps],
        "mentions": [environment.id(other) for other in mentioned if other in environment.entries],
        "statement": Block(statement),
        "sections": _sections([solution for solution in shown if solution is not proof]),
        "formal": _formal(environment, file, proof),
        "sources": _sources(file, solutions, notes),
        "extra": filled(
            {
                "environment": environment.folder.name,
                "module": module,
                "header": {key: value for key, value in fields.items() if key not in _PLACED},
                "solutions": [{"number": str(s.number), **s.file.fields} for s in solutions],
                "missing_imports": [other for other in others if other not in environment.entries],
            }
        ),
    }


def _formal(environment: Environment, file: LeanFile, proof: Solution | None) -> Value:
    status = file.fields["status"].lower()
    return filled(
        {
            "name": file.fields["name"],
            "status": "" if status == "definition" else status,
            "url": file.fields.get("url", ""),
            "toolchain": environment.toolchain,
            "mathlib": environment.mathlib,
            "preamble": Block(file.code[: file.imports_end]),
            "code": Block(trim(file.code[file.imports_end :])),
            "proof": Block(proof.file.code if proof else ""),
        }
    )


def _those_that_fit(file: LeanFile, solutions: list[Solution], notes: list[str]) -> list[Solution]:
    """An item's file has a limit. The solutions that decide its status come first."""

    def size(text: str) -> int:
        return len(text.encode()) + 4 * text.count("\n")

    room = MAX_FILE_BYTES * 9 // 10 - size(file.code) - size(file.fields.get("statement", ""))
    decisive = deciding(file.fields["status"], solutions)
    fitting = []
    for solution in sorted(solutions, key=lambda solution: solution not in decisive):
        if size(solution.file.code) <= room:
            room -= size(solution.file.code)
            fitting.append(solution)
        else:
            notes.append(f"solution {solution.number} is too long to include; it is only cited")
    return fitting


def _sections(solutions: list[Solution]) -> dict[str, Value]:
    sections: dict[str, list[str]] = {}
    for solution in solutions:
        heading = f"Solution {solution.number}: {_ROLES[solution.role]}"
        sections.setdefault(heading, []).append(fenced(solution.file.code, "lean"))
    return {heading: Block("\n\n".join(texts)) for heading, texts in sections.items()}


def _sources(file: LeanFile, solutions: list[Solution], notes: list[str]) -> list[Value]:
    sources: list[Value] = []
    if cited := _one_line(file.fields.get("source", "")):
        source = plain_source(with_real_quotes(cited))
        sources.append(source | filled({"title": literal(str(source.get("title", "")), notes)}))
    parts = [("the statement", file)]
    parts += [(f"solution {s.number} ({_ROLES[s.role]})", s.file) for s in solutions]
    for what, part in parts:
        credit = f"Prove2Me, through Formalpedia: {what}"
        credit += f", by {author}" if (author := _author(part)) else ""
        url = part.fields.get("url", "")
        sources.append(filled({"title": literal(credit, notes), "url": url, "license": _LICENSE}))
    return sources


def _author(file: LeanFile) -> str:
    return _one_line(file.fields.get("author", "")).removeprefix("@")


def _date(file: LeanFile) -> str:
    return as_date(file.fields.get("created", "")[: len("YYYY-MM-DD")]) or ""


def _one_line(text: str) -> str:
    return " ".join(text.split())

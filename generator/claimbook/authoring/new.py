"""A new item or page, to fill in."""

from importlib.resources import files
from pathlib import Path
from textwrap import dedent

from claimbook.authoring.edits import appended, changed, end_of, quoted, top_level
from claimbook.authoring.files import CannotEdit, Change, write_together
from claimbook.authoring.ids import require_free_id
from claimbook.model.item import EXAMPLE_KINDS, RESULT_KINDS, Item, Page, can_be_id
from claimbook.model.library import Library
from claimbook.model.source import SourceFile
from claimbook.model.text import Formula, Mark
from claimbook.reading.document import read_file

_BEFORE_STATEMENT = (
    *("deps", "forward_refs", "justified_by", "mentions"),
    *("states", "states_mod", "constants", "inputs", "defines"),
)


def create(
    library: Library, kind: str, name: str, folder: str | None, page: Page | None, like: Item | None
) -> Path:
    require_free_id(library, name)
    beside = page or like
    home = Path(beside.file.path).parent if beside else library.root
    if folder:
        if not all(map(can_be_id, folder.strip("/").split("/"))):
            raise CannotEdit(f"`{folder}` can't be a folder of the library")
        home = library.root / folder.strip("/")
    path = home / f"{name}.yml"
    text = _skeleton(kind, name, like)
    if mistakes := read_file(SourceFile(str(path), text), name, "").findings:
        raise CannotEdit(f"those keys can't be copied as they are typed: {mistakes[0].message}")
    changes = [Change(path, None, text.encode())]
    if page:
        key = "examples" if kind in EXAMPLE_KINDS or kind == "exercise" else "items"
        changes.append(changed(page.file, appended(page.file, key, name)))
    write_together(changes)
    return path


def _skeleton(kind: str, name: str, like: Item | None) -> str:
    from jinja2 import Environment

    template = files("claimbook.authoring").joinpath("starter/new.yml.jinja").read_text("utf-8")
    return (
        Environment(trim_blocks=True, keep_trailing_newline=True)
        .from_string(template)
        .render(
            kind=kind,
            title=quoted(_title_from(name, kind)),
            proved=kind in RESULT_KINDS | EXAMPLE_KINDS,
            worked=kind in EXAMPLE_KINDS or kind == "exercise",
            declarations=_copied(like, _BEFORE_STATEMENT) if like else "",
            in_place=_declared_in_place(like) if like else [],
            facts=_copied(like, ("facts",)) if like else "",
            labels=[fact.label.value for fact in like.facts] if like else [],
            like=like,
        )
    )


def _title_from(name: str, kind: str) -> str:
    """`lem-triangle-inequality` suggests "Triangle inequality"."""
    prefix, _, rest = name.partition("-")
    is_prefix = rest and (kind.startswith(prefix) or prefix in ("thm", "cex", "fs", "exr"))
    words = (rest if is_prefix else name).replace("-", " ")
    return words[:1].upper() + words[1:]


def _declared_in_place(item: Item) -> list[str]:
    formulas = (span for _, span in item.spans(Formula) if Mark("let", "") in span.marks)
    return [" ".join(formula.latex.split()) for formula in formulas]


def _copied(item: Item, keys: tuple[str, ...]) -> str:
    """These keys as they were typed, with their comments."""
    blocks: list[str] = []
    for key, value in top_level(item.file).value:
        if key.value in keys:
            typed = item.file.text[key.start_mark.index : end_of(value)].rstrip()
            blocks += dedent(" " * key.start_mark.column + "\n".join(typed.splitlines())), "\n"
    return "".join(blocks)

"""A new project: a small library that passes, and what it needs to be edited and published."""

import json
import os
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from claimbook.authoring.edits import quoted
from claimbook.authoring.files import Change, write_together
from claimbook.reading.format import json_schema

WORKFLOW = ".github/workflows/claimbook.yml"

_EDITOR_SETTINGS = ".vscode/settings.json"
_STARTER = files("claimbook.authoring") / "starter"
_COPIED = {
    "mkdocs.yml": "mkdocs.yml",
    "docs/index.md": "index.md",
    _EDITOR_SETTINGS: "settings.json",
    ".gitignore": "gitignore",
}


def start_project(folder: Path, source: str | None, root: Path) -> tuple[list[Path], list[Path]]:
    """Writes the files that are not there yet. Returns those written and those kept."""
    contents = {path: (_STARTER / name).read_bytes() for path, name in _COPIED.items()}
    contents["claimbook.schema.json"] = (json.dumps(json_schema(), indent=2) + "\n").encode()
    address = quoted(source) if source else "${{ vars.CLAIMBOOK_SOURCE }}"
    place = folder.resolve().relative_to(repository_around(folder) or folder.resolve())
    workflow = (_STARTER / "workflow.yml").read_bytes()
    workflow = workflow.replace(b"PROJECT_FOLDER", quoted(place.as_posix()).encode())
    contents[WORKFLOW] = workflow.replace(b"SOURCE_ADDRESS", address.encode())
    library = Path(os.path.relpath(root, folder)).as_posix()
    pattern = json.dumps(f"{library}/").removesuffix('"').encode()
    contents[_EDITOR_SETTINGS] = contents[_EDITOR_SETTINGS].replace(b'"items/', pattern)
    if not any(root.rglob("*.y*ml")):
        contents |= {f"{library}/{f.name}": f.read_bytes() for f in (_STARTER / "items").iterdir()}
    planned = {folder / path: data for path, data in sorted(contents.items())}
    new = {path: data for path, data in planned.items() if not path.exists()}
    write_together(Change(path, None, data) for path, data in new.items())
    return list(new), [path for path in planned if path not in new]


def repository_around(folder: Path) -> Path | None:
    """The top of the Git repository that holds a folder."""
    folder = folder.resolve()
    return next((top for top in (folder, *folder.parents) if (top / ".git").exists()), None)


def installed_from() -> str | None:
    """The git address that this copy was installed from, if another machine can reach it."""
    origin = json.loads(distribution("claimbook").read_text("direct_url.json") or "{}")
    url = urlsplit(origin.get("url", ""))
    if "vcs_info" not in origin or url.scheme != "https":
        return None
    host = url.netloc.rpartition("@")[2]  # A user name or token is left out.
    return f"git+https://{host}{url.path}@{origin['vcs_info']['commit_id']}"

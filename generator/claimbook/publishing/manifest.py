"""Which files of a site's folder a build wrote. All others are the user's, and are kept."""

import filecmp
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

MANIFEST = ".claimbook-files"

# These recognise built files where there is no manifest, or where a tool has changed them since.
_BUILT_PAGE = re.compile(
    rb'<meta name="?generator"? content="?(?:mkdocs|properdocs)|<p>This (?:item )?is now <a'
)
_BUILT_FILE = re.compile(
    r"assets/(?:claimbook/|javascripts/(?:bundle\.|lunr/|workers/)|stylesheets/(?:main|palette)\.)"
    r"|search/search_index\.js"
)


def write_manifest(site: Path) -> None:
    (site / MANIFEST).write_text(json.dumps(_sizes(site), indent=0, sort_keys=True))


def is_built(site: Path) -> bool:
    return (site / MANIFEST).exists() or (site / "sitemap.xml.gz").exists()


def users_files(old: Path, new: Path) -> list[str]:
    """What must move from the old site to the new one. A folder that is all theirs is one entry."""
    built = _built(old, new)
    folders = {path[: slash.start()] for path in built for slash in re.finditer("/", path)}

    def below(folder: str) -> Iterator[str]:
        for entry in os.scandir(old / folder):
            path = folder + entry.name
            if entry.is_dir(follow_symlinks=False) and (path in folders or (new / path).is_dir()):
                yield from below(f"{path}/")
            elif path not in built or entry.is_dir(follow_symlinks=False):
                yield path

    return sorted(path for path in below("") if not _same(old / path, new / path))


def _built(old: Path, new: Path) -> set[str]:
    def is_plainly_built(path: str) -> bool:
        is_page = path.endswith(".html") and (old / path).is_file()
        return bool(
            (new / path).is_file()
            or _BUILT_FILE.match(path)
            or (is_page and _BUILT_PAGE.search((old / path).read_bytes()))
        )

    present = _sizes(old) if is_built(old) else {}
    try:
        listed = json.loads((old / MANIFEST).read_bytes())
    except (FileNotFoundError, ValueError):
        return set(filter(is_plainly_built, present))
    # A file of another size was put there since, in the place of one that we wrote.
    found = (path for path in listed if path in present)
    return {MANIFEST, *(p for p in found if listed[p] == present[p] or is_plainly_built(p))}


def _sizes(site: Path) -> dict[str, int]:
    sizes, folders = {}, [""]
    for folder in folders:
        for entry in os.scandir(f"{site}/{folder}"):
            if not entry.is_dir(follow_symlinks=False):
                sizes[folder + entry.name] = entry.stat(follow_symlinks=False).st_size
            elif entry.name != ".git":
                folders.append(f"{folder}{entry.name}/")
    return sizes


def _same(one: Path, other: Path) -> bool:
    return one.is_file() and other.is_file() and filecmp.cmp(one, other, shallow=False)

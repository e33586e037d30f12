"""Formalpedia, the dump of Prove2Me: `envs/<revision>/{Theorems,Definitions,Solutions}/*.lean`."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from claimbook.importing.formalpedia.edges import dependencies
from claimbook.importing.formalpedia.environment import Environment
from claimbook.importing.formalpedia.item import item
from claimbook.importing.output import Malformed, NoSource, Notice, Output
from claimbook.importing.source_files import Folder, listing, read_text


class _Listed(Struct, frozen=True):
    dir: str
    mathlib_rev: str | None = None
    toolchain: str | None = None


class _Manifest(Struct, frozen=True):
    environments: tuple[_Listed, ...] = ()


def convert(source: Path, env: str | None, roots: tuple[str, ...]) -> Iterator[Output | Notice]:
    """Every environment, or one; all of it, or the named theorems with what they rest on."""
    notices: list[Notice] = []
    environments = _environments(source, env, notices)
    for name in roots:
        if not any(environment.modules_named(name) for environment in environments):
            raise NoSource(f"there is no theorem or definition `{name}` in {source}")
    return _converted(environments, roots, notices)


def _converted(
    environments: list[Environment], roots: tuple[str, ...], notices: list[Notice]
) -> Iterator[Output | Notice]:
    yield from notices
    while environments:
        environment = environments.pop(0)
        modules = [module for name in roots for module in environment.modules_named(name)]
        yield from environment.scan(list(dict.fromkeys(modules)) if roots else None)
        yield from _items(environment)


def _items(environment: Environment) -> Iterator[Output | Notice]:
    entries = environment.entries
    deps = dependencies(entries)
    for module, entry in entries.items():
        notes: list[str] = []
        try:
            keys = item(environment, module, deps(module), notes)
        except Malformed as error:
            yield Notice(entry.path, str(error), failed=True)
            continue
        yield Output(f"formalpedia/{environment.folder.name}/{environment.id(module)}.yml", keys)
        yield from (Notice(entry.path, note) for note in dict.fromkeys(notes))
    missing = {name for entry in entries.values() for name in entry.imported} - entries.keys()
    if missing:
        message = f"this copy lacks {len(missing):,} of the modules that are imported"
        yield Notice(environment.folder, f"{message}; see `missing_imports` under `extra`")


def _environments(source: Path, env: str | None, notices: list[Notice]) -> list[Environment]:
    root = Folder(source)
    listed = _manifest(source / "MANIFEST.json", root, notices)
    folders = [
        *listing(source / "envs"),
        *listing(source),
        source if source.name not in ("", "..") else source.resolve(),
    ]
    folders = [f for f in folders if (f / "Theorems").is_dir() or (f / "Definitions").is_dir()]
    if not folders:
        raise NoSource(f"there are no theorems in {source}: expected envs/<revision>/Theorems/")
    environments = []
    for folder in folders:
        known = listed.get(folder.name, _Listed(folder.name))
        mathlib = known.mathlib_rev or folder.name
        if env is None or Path(env).name in (folder.name, mathlib):
            toolchain = known.toolchain or ""
            environments.append(Environment(folder, root, toolchain=toolchain, mathlib=mathlib))
    if not environments:
        names = ", ".join(folder.name for folder in folders)
        raise NoSource(f"there is no environment `{env}` in {source}: it has {names}")
    return environments


def _manifest(path: Path, root: Folder, notices: list[Notice]) -> dict[str, _Listed]:
    if not path.exists():
        return {}
    try:
        manifest = msgspec.json.decode(read_text(path, root, []), type=_Manifest)
    except (Malformed, msgspec.DecodeError, RecursionError) as error:
        notices.append(Notice(path, f"{error}; toolchains are not recorded", failed=True))
        return {}
    return {Path(listed.dir).name: listed for listed in manifest.environments}

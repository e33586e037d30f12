"""Which folder is the library: the one that `--items` names, or else the one that the site uses."""

import os
from pathlib import Path

import click
from click.core import ParameterSource

from claimbook.documents.site_settings import SiteSettings
from claimbook.publishing.layout import config_file

DEFAULT_IN_WORDS = "the one that mkdocs.yml names, or items"
_USUAL_NAME = "items"


def library_of_site(folder: Path = Path()) -> Path:
    """The plugin's `items` option in this folder's `mkdocs.yml`, or else its `items/`."""
    library = SiteSettings(config_file(folder)).library
    return library if folder.is_absolute() else Path(os.path.relpath(library))


library_option = click.option(
    "--items",
    "root",
    type=click.Path(path_type=Path),
    default=library_of_site,
    metavar="DIR",
    help=f"The library's folder.  [default: {DEFAULT_IN_WORDS}]",
)


def is_library_named() -> bool:
    """Whether the running command was given `--items`."""
    return click.get_current_context().get_parameter_source("root") != ParameterSource.DEFAULT


def library_of(root: Path, paths: tuple[Path, ...]) -> Path:
    """Without `--items`, a path outside the default library may lead to a library of its own."""
    if not paths or is_library_named() or _holds(root, paths[0]):
        return root
    return _library_around(paths[0]) or root


def _library_around(path: Path) -> Path | None:
    """The nearest library that holds the path, or else that of the site which the path names."""
    for folder in (path, *path.parents, *path.resolve().parents):
        if folder.name == _USUAL_NAME or (folder / "_library.yml").is_file():
            return folder
        if config_file(folder).exists() and _holds(library := library_of_site(folder), path):
            return library
    library = library_of_site(path)
    return library if library.is_dir() else None


def _holds(folder: Path, path: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())

"""Where a project keeps its settings. Commands that never start MkDocs need to know too."""

from pathlib import Path

CONFIG_FILES = ("properdocs.yml", "properdocs.yaml", "mkdocs.yml", "mkdocs.yaml")
"""In the order in which ProperDocs looks for them."""


def config_file(folder: Path) -> Path:
    """The first that exists, and otherwise `mkdocs.yml`."""
    paths = (folder / name for name in CONFIG_FILES)
    return next(filter(Path.exists, paths), folder / "mkdocs.yml")

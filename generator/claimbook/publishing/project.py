"""MkDocs, run without its command line, and with or without a `mkdocs.yml`."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from click import ClickException
from jinja2 import TemplateError
from markupsafe import escape
from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, ConfigurationError

from claimbook.checking import Check
from claimbook.model.library import Library
from claimbook.model.report import Report
from claimbook.publishing.layout import CONFIG_FILES, config_file
from claimbook.publishing.output import Frame
from claimbook.publishing.plugin import Blocked, ClaimbookPlugin
from claimbook.rendering.edition import as_title
from claimbook.typesetting import plain_text

_NAME = "claimbook"
_UNNAMED = "Library"
_log = logging.getLogger("mkdocs.plugins.claimbook")


class BadSetup(Exception):
    """`mkdocs.yml` can't be used as it is."""


class BuildFailed(Exception):
    """MkDocs could not make a site of the library."""


class Project:
    """The settings of the current folder, good for one build."""

    def __init__(self, default_site_url: str | None = None, **overrides: Any) -> None:
        path = config_file(Path())
        self.config = MkDocsConfig(config_file_path=str(path.absolute()))
        try:
            if path.exists():
                with path.open("rb") as file:
                    self.config.load_file(file)
            self._is_named = bool(self.config["site_name"])
            self._docs = Path(self.config["docs_dir"] or "docs")
            site_url = {"site_url": self.config["site_url"] or default_site_url or None}
            self.config.load_dict(self._missing() | site_url | overrides)
            errors, warnings = self.config.validate()
        except Exception as error:  # Whatever the plugins and hooks that it names raise, too.
            raise BadSetup(f"{path}: {error}") from None
        for key, message in errors or (warnings if self.config.strict else []):
            raise BadSetup(f"{path}: `{key}`: {message}")
        for key, message in warnings:
            _log.warning("%s: `%s`: %s", path, key, message)
        plugin = self.config.plugins.get(_NAME)
        if not isinstance(plugin, ClaimbookPlugin):
            raise BadSetup(f"{path}: the plugin `{_NAME}` is switched off")
        self._plugin = plugin
        self.root = plugin.root(self.config)
        self.drafts = plugin.config.drafts

    def _missing(self) -> dict[str, Any]:
        """Defaults for the settings that MkDocs requires, and that our users may leave out."""
        missing: dict[str, Any] = {"plugins": _with_ours(self.config["plugins"])}
        if not self._is_named:
            missing["site_name"] = _UNNAMED
        if self._docs == Path("docs") and not self._docs.exists():
            missing["docs_dir"] = str(Path(__file__).with_name("no_docs"))
        theme = self.config["theme"]
        if theme is None or isinstance(theme, dict):
            missing["theme"] = {"name": "material", **(theme or {})}
        return missing

    def fingerprint(self) -> dict[Path, tuple[int, int]]:
        """Changes when anything but the library does: settings, `docs/` or templates."""
        named = map(Path, filter(None, [self.config.theme.custom_dir, *self.config.watch]))
        found = {}
        for place in (*map(Path, CONFIG_FILES), self._docs, *named):
            with suppress(OSError):
                for path in place.rglob("[!.#]*[!~]") if place.is_dir() else [place]:
                    if path.is_file():
                        status = path.stat()
                        found[path] = status.st_mtime_ns, status.st_size
        return found

    def build(self, check: Check, *, drafts: bool) -> None:
        """Runs MkDocs, and with it the rest of the check. After an error the old site stays."""
        with suppress(Blocked):
            self._run(check, drafts=drafts, preview=False)

    def frame_for(self, report: Report) -> Frame:
        """Runs MkDocs for a preview, which renders the library's files as they are asked for."""
        self._run(report, drafts=True, preview=True)
        assert self._plugin.frame
        return self._plugin.frame

    def _run(self, given: Report | Check, *, drafts: bool, preview: bool) -> None:
        config, plugin = self.config, self._plugin
        if not self._is_named:
            config.site_name = escape(site_title(given.library))
        plugin.given, plugin.preview, plugin.config.drafts = given, preview, drafts
        try:
            config.plugins.on_startup(command="serve" if preview else "build", dirty=False)
            build(config)
        except Blocked:
            raise
        except ConfigurationError as error:
            raise BadSetup(error.message) from None
        except (Abort, Exception) as error:  # From the user's templates, hooks and other plugins.
            raise BuildFailed(described(error)) from None
        finally:
            config.plugins.on_shutdown()
            plugin.given, plugin.preview = None, False


def site_title(library: Library) -> str:
    return plain_text(as_title(library.settings.title or _UNNAMED), library)


def described(error: BaseException) -> str:
    if isinstance(error, ClickException):
        return error.message
    if isinstance(error, TemplateError):
        where = getattr(error, "filename", None)
        line = f"{os.path.relpath(where)}:{getattr(error, 'lineno', 1)}: " if where else ""
        return f"{line}a template failed: {error}"
    return f"{type(error).__name__}: {error}"


def _with_ours(plugins: Any) -> Any:
    if isinstance(plugins, dict):
        return {_NAME: {}, **plugins}
    if not isinstance(plugins, list):
        return plugins or [_NAME]
    names = [next(iter(entry), None) if isinstance(entry, dict) else entry for entry in plugins]
    # MkDocs' default list holds only its search, which ours replaces.
    others = [entry for entry in plugins if entry != "search"]
    return others if _NAME in names else [*others, _NAME]


@contextmanager
def warnings_to(show: Callable[[str], None]) -> Iterator[None]:
    """MkDocs' warnings and errors go there; its running commentary goes nowhere."""

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            show(f"{record.levelname.lower()}: {record.getMessage()}")

    logger, handler = logging.getLogger("mkdocs"), Handler(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)

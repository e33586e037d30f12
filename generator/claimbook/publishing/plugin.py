"""The MkDocs plugin `claimbook`. Its events stand in the order in which MkDocs runs them."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import jinja2
import mkdocs
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler

from claimbook.checking import Check
from claimbook.checking.workspace import Workspace
from claimbook.documents.project import load_site, require_content
from claimbook.memory import spare_the_collector
from claimbook.model.finding import Finding
from claimbook.model.report import Report
from claimbook.publishing.files import (
    DataFile,
    RouteFile,
    has_home,
    register,
    register_assets,
)
from claimbook.publishing.guest import add_styles, has_another_theme
from claimbook.publishing.handwritten import with_excerpts
from claimbook.publishing.local import HEADS
from claimbook.publishing.mathematics import Mathematics
from claimbook.publishing.navigation import add_library, with_file_names, with_plain_titles
from claimbook.publishing.other_plugins import (
    offer_as_redirect_targets,
    replace_search,
    with_quotes_hidden,
    with_quotes_restored,
)
from claimbook.publishing.output import Frame, Output, routes_of, site_for
from claimbook.publishing.pieces import plain_title
from claimbook.publishing.shell import Shell
from claimbook.publishing.sitemap import SITEMAP
from claimbook.publishing.staging import Staging
from claimbook.publishing.theme import set_up_theme
from claimbook.publishing.writing import write_documents, write_indexes, write_overviews
from claimbook.reading.library import NoLibrary
from claimbook.rendering.routes import HOME

_log = logging.getLogger("mkdocs.plugins.claimbook")
_FIRST, _LAST = 1000, -1000


class Blocked(Exception):
    """The check that was given to the plugin has found errors, so nothing is published."""


class Options(base.Config):  # type: ignore[no-untyped-call]
    items = config_options.Type(str, default="items")  # type: ignore[assignment]
    drafts = config_options.Type(bool, default=False)


class ClaimbookPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self.given: Report | Check | None = None
        """Set by a caller that checks the library itself, and tells the user what was found."""
        self.preview = False
        """Show findings, and leave the library's own files to be rendered from `frame`."""
        self.frame: Frame | None = None
        self._check: Check | None = None
        """The check that is under way, until it is concluded."""
        self._is_serving = False
        self._workspace: Workspace | None = None
        self._mathematics = Mathematics()
        self._staging: Staging | None = None
        self._translating = False
        """mkdocs-static-i18n builds each further language from within the first build. Those
        builds link to the library that the first wrote, and add their pages to its indexes."""
        self._translated = False

    def root(self, config: MkDocsConfig) -> Path:
        """The library's folder, as findings should show it."""
        folder = Path(config.config_file_path).parent / self.config["items"]
        return Path(os.path.relpath(folder))

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Only a plugin with this event is kept by `mkdocs serve` from one build to the next."""
        spare_the_collector()
        self._is_serving = command == "serve"

    @event_priority(_FIRST)
    def on_config(self, config: MkDocsConfig) -> None:
        self._translating = self._translated = self._staging is not None
        if not self._translating:
            self._begin(self.given or self._load(config))
        # A site with no items needs nothing of Material, so it may keep another theme.
        self._is_guest = not self._checked.library.items and has_another_theme(config)
        if self._is_guest:
            add_styles(config)
        else:
            set_up_theme(config)
            replace_search(config)
            config.theme.static_templates.discard(SITEMAP)
        self._mathematics.add_to(config.markdown_extensions)
        if self._translating:
            return
        self._mathematics.pointers = []
        sources = [config.docs_dir, config.config_file_path, *config.theme.dirs]
        self._site_dir = config.site_dir
        self._config = config
        kept = [self._checked.library.root, *map(Path, filter(None, sources))]
        self._staging = Staging(Path(config.site_dir), kept)
        config.site_dir = str(self._staging.folder)

    def _load(self, config: MkDocsConfig) -> Report | Check:
        root, settings = self.root(config), Path(config.config_file_path)
        try:
            if self._is_serving:
                return self._followed(root, settings)
            return Check(load_site(root, settings), parallel=True, keeps_results=False)
        except NoLibrary as error:
            raise PluginError(f"claimbook: {error}") from None

    def _begin(self, checking: Report | Check) -> None:
        """Most of a `Check` is done while the pages are rendered, unless it has failed already."""
        self._check = checking if isinstance(checking, Check) else None
        self._checked = checking.begin() if isinstance(checking, Check) else checking
        if not self._check or self._checked.blockers(drafts=self.config.drafts):
            self._conclude()

    def _conclude(self) -> None:
        """Finishes the check, and stops the build if there are errors."""
        check, self._check = self._check, None
        report = check.finish() if check else self._checked
        blockers = () if self.preview else report.blockers(drafts=self.config.drafts)
        if self.given and blockers:
            raise Blocked
        if self.given:
            return
        for finding in blockers:
            _log.error("%s", _one_line(finding))
        counts = "".join(f", {count:,} {status}" for status, count in report.claim_counts.items())
        _log.info("claimbook: %s items%s", f"{len(report.library.items):,}", counts)
        if blockers:
            raise PluginError(f"claimbook: nothing was published; errors: {len(blockers):,}")

    def _followed(self, root: Path, settings: Path) -> Report:
        if self._workspace and self._workspace.library.root == root:
            self._workspace.update()
        else:
            self._workspace = Workspace(root, settings)
        require_content(self._workspace.library, settings)
        return self._workspace.report

    @event_priority(_LAST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if not self._translating:
            # The site is made only now, since other plugins change the settings until here.
            self._site = site_for(
                self._checked, config, drafts=self.config.drafts, preview=self.preview
            )
            self._routes = routes_of(self._site, needs_home=not has_home(files))
        addresses = {address: address for address in self._routes} | self._site.moved()
        place = config.site_dir, config.use_directory_urls
        pages = [RouteFile(address, *place) for address in addresses]
        register(files, pages)
        offer_as_redirect_targets(pages, config)
        if not self._is_guest:
            register(files, (DataFile(path, config) for path in (*HEADS, *self._site.files())))
        register_assets(files, config)
        config.nav = with_file_names(config.nav, addresses)

    @event_priority(_LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        with_plain_titles(nav.items, partial(plain_title, edition=self._site.edition))
        if self._routes:
            add_library(nav, self._site.navigation(), self._routes, files, config)
        self._nav = nav

    @event_priority(_LAST)
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        self._mathematics.begin(page, self._site.edition, config.use_directory_urls)

    @event_priority(_FIRST)
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        return self._mathematics.finish(html, page, self._site.edition)

    @event_priority(_LAST)
    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        pages = [file.page for file in files.documentation_pages() if file.page]
        if self._is_guest:
            return
        if self._translating and self.frame:
            self.frame.pages.extend(pages)
        else:
            shell = Shell(config, files, self._nav, env, len(self._site.edition.items))
            needs_home = HOME in self._routes
            self.frame = Frame(config, pages, env, shell, needs_home, self._mathematics.pointers)

    @event_priority(_FIRST)  # before a minifier drops the comments
    def _quote(self, html: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if self.preview:
            return with_quotes_hidden(html)
        return with_excerpts(html, page.file.dest_uri, self._site)

    @event_priority(_LAST)
    def _restore_quotes(self, html: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return with_quotes_restored(html) if self.preview else html

    on_post_page = CombinedEvent(_quote, _restore_quotes)

    @event_priority(_FIRST)
    def _write_library(self, *, config: MkDocsConfig) -> None:
        if self.preview or self._translating:
            return
        output = self.frame and Output(self._site, self.frame)
        if output:
            write_documents(config.site_dir, output, self._check)
        if self._check:
            self._conclude()
        if output:
            write_overviews(config.site_dir, output)

    @event_priority(_LAST)
    def _publish(self, *, config: MkDocsConfig) -> None:
        if self._translating:
            self._translating = False
            return
        if self._translated and self.frame and not self.preview:
            write_indexes(config.site_dir, Output(self._site, self.frame))
        # With `strict`, MkDocs gives up over warnings only after this event. ProperDocs, which
        # stands in for the package `mkdocs`, counts them under its own name.
        handlers = logging.getLogger(mkdocs.__name__).handlers
        warned = any(isinstance(h, CountHandler) and h.get_counts() for h in handlers)
        if self._staging and not (config.strict and warned):
            self._staging.publish()
        self._close()

    on_post_build = CombinedEvent(_write_library, _publish)

    def on_build_error(self, *, error: Exception) -> None:
        self._close()
        if self._check:  # The library's errors are still wanted, and may be what caused this one.
            with suppress(PluginError):
                self._conclude()
        if isinstance(error, OSError):
            raise Abort(f"The site was not written: {error}") from None

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., None]
    ) -> None:
        if self.root(config).is_dir():
            server.watch(str(self.root(config)))

    def on_shutdown(self) -> None:
        """Reached also when the user interrupts the build."""
        self._close()

    def _close(self) -> None:
        staging, self._staging = self._staging, None
        if staging:
            self._config.site_dir = self._site_dir
            staging.close()


def _one_line(finding: Finding) -> str:
    at = finding.position
    line = f"{at.file}:{at.line}:{at.column}: error[{finding.rule}]: {finding.message}"
    words = " ".join(f"{line} ({finding.hint})".split() if finding.hint else line.split())
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in words)

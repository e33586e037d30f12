"""A library's pages as plain Markdown, for generators that know nothing of items.

There is a page for each item, and one for each library page with its items in full, as in our own
site. Math is left to the browser, search is on, and items are out of the navigation.
"""

from collections.abc import Iterator
from pathlib import Path

import click
import yaml

from claimbook.model.item import Item
from claimbook.model.library import Library
from claimbook.model.text import ItemLink, Text
from claimbook.reading.library import load


def markdown(text: Text, library: Library) -> str:
    pieces, done = [], 0
    for span in text.spans:
        if isinstance(span, ItemLink) and (target := library.target(span.target)):
            words = text.words(span.words) if span.words else target.title.value.strip()
            folder = "items" if isinstance(target, Item) else "library"
            pieces += [text.value[done : span.start], f"[{words}](../{folder}/{target.id}.md)"]
            done = span.end
    return "".join([*pieces, text.value[done:]]).strip()


def paragraphs(item: Item, library: Library, level: int) -> Iterator[str]:
    yield f"{'#' * level} {' '.join(item.title.value.split())}"
    yield from (
        markdown(text, library) for text in item.texts if text not in (item.title, item.short)
    )


def write_pages(library: Library, folder: Path) -> None:
    def save(path: str, text: str) -> None:
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text + "\n", "utf-8")

    for item in library.items.values():
        if item.status != "draft":
            save(f"docs/items/{item.id}.md", "\n\n".join(paragraphs(item, library, 1)))
    categories: dict[str, list[str]] = {}
    for page in library.reading_order:
        if page.status != "draft":
            summary = markdown(page.summary, library) if page.summary else ""
            items = (
                text for item in library.contents(page) for text in paragraphs(item, library, 2)
            )
            path = f"library/{page.id}.md"
            save(f"docs/{path}", "\n\n".join([f"# {page.title.value}", summary, *items]))
            categories.setdefault(page.folder or "Library", []).append(path)
    save("docs/index.md", "# Library")
    settings = {
        "site_name": "Library",
        "theme": {"name": "material", "font": False, "features": ["navigation.prune"]},
        "plugins": ["search"],
        "markdown_extensions": [{"pymdownx.arithmatex": {"generic": True}}],
        "nav": ["index.md", *({title: pages} for title, pages in categories.items())],
    }
    save("mkdocs.yml", yaml.safe_dump(settings, sort_keys=False))


@click.command(help=__doc__)
@click.argument("library", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
def main(library: Path, folder: Path) -> None:
    """Prints the file of a published item of middling size, to check and to edit."""
    loaded = load(library)
    write_pages(loaded, folder)
    published = (item for item in loaded.items.values() if item.status != "draft")
    files = sorted((len(item.file.text), item.file.path) for item in published)
    click.echo(files[len(files) // 2][1])


if __name__ == "__main__":
    main()

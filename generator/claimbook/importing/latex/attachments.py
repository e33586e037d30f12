"""The bibliography and the pictures of a document, which are copied with it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from claimbook.model.bibliography import BIBLIOGRAPHY
from claimbook.reading.bibliography import MAX_BIBLIOGRAPHY_BYTES, decoded, parsed
from claimbook.reading.pictures import ENDINGS, picture_at

_BIBLIOGRAPHY = re.compile(r"\\(?:bibliography|addbibresource)(?:\[[^\]]*\])?\s*\{([^{}]*)\}")
_GRAPHICS_PATH = re.compile(r"\\graphicspath\s*\{((?:\s*\{[^{}]*\})*)")


class Attachments:
    """None is read from outside the document's folder."""

    def __init__(self, folder: Path, latex: str) -> None:
        self._folder = folder
        listed = " ".join(_GRAPHICS_PATH.findall(latex))
        self._picture_folders = ["", *re.findall(r"\{([^{}]*)\}", listed)]
        self._pictures: dict[Path, str] = {}
        names = [name for each in _BIBLIOGRAPHY.findall(latex) for name in each.split(",")]
        texts = [self._bibliography(name.strip().removesuffix(".bib")) for name in names]
        self._references = "\n".join(filter(None, texts)).encode()
        found = parsed(BIBLIOGRAPHY, self._references) if self._references else None
        self.problems = [finding.message for finding in found.findings] if found else []
        """What keeps the bibliography from being copied."""
        self.keys = frozenset(found.works if found and not self.problems else ())

    def _bibliography(self, name: str) -> str:
        path = self._folder / f"{name}.bib"
        with suppress(OSError, ValueError):
            is_inside = Path(os.path.realpath(path)).is_relative_to(self._folder.resolve())
            if is_inside and path.is_file() and path.stat().st_size <= MAX_BIBLIOGRAPHY_BYTES:
                return decoded(path.read_bytes())
        return ""

    def picture(self, name: str) -> str | None:
        """Its address from the imported items. A PDF gives way to a picture of the same name."""
        stem = re.sub(r"\.(?:pdf|eps)\Z", "", name)
        for folder in self._picture_folders:
            for ending in ("", *ENDINGS):
                picture = picture_at(self._folder, self._folder / f"{folder}{stem}{ending}")
                if not picture.problem:
                    return self._pictures.setdefault(picture.path, self._address(picture.path))
        return None

    def _address(self, path: Path) -> str:
        """A changed picture gets a new name, so that no file is ever overwritten."""
        stem = re.sub(r"[^\w-]+", "-", path.stem)
        digest = picture_at(self._folder, path).digest
        return f"pictures/{stem}-{digest[:8]}{path.suffix.lower()}"

    def files(self, folder: str) -> Iterator[tuple[str, bytes]]:
        """By their paths in the library. `folder` holds the items."""
        if self.keys:
            yield BIBLIOGRAPHY, self._references
        for address, path in {address: path for path, address in self._pictures.items()}.items():
            yield f"{folder}/{address}", path.read_bytes()

"""The pictures that texts show, found beside their files."""

import re
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from xml.parsers import expat

from claimbook.model.item import Written
from claimbook.model.picture import Picture
from claimbook.model.prose import Image, is_elsewhere, path_in, walk
from claimbook.model.text import Text
from claimbook.reading.prose import blocks
from claimbook.reading.refusals import leads_outside

MAX_PICTURE_BYTES = 20_000_000
ENDINGS = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif")
_RASTER = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp", re.DOTALL)


def images_in(texts: Iterable[Text]) -> list[tuple[Text, Image]]:
    """The images that are files of the library. One from another host is only linked."""
    return [
        (text, node)
        for text in texts
        if "![" in text.value
        for node in walk(blocks(text).children)
        if type(node) is Image and not is_elsewhere(node.url)
    ]


def find_pictures(root: Path, owners: Iterable[Written]) -> dict[tuple[str, str], Picture]:
    """By the path of the file that shows each, and its address as typed there."""
    return {
        (owner.file.path, url): picture_at(root, Path(owner.file.path).parent / path_in(url))
        for owner in owners
        for url in owner.images
    }


def picture_at(root: Path, path: Path) -> Picture:
    if "\0" in str(path):
        return Picture(path, problem="is not there")
    if leads_outside(path, root):
        return Picture(path, problem="lies outside the library")
    try:
        if not path.is_file():
            return Picture(path, problem="is not there")
        status = path.stat()
        if path.suffix.lower() not in ENDINGS:
            return Picture(path, problem=f"is of none of the kinds {', '.join(ENDINGS)}")
        if status.st_size > MAX_PICTURE_BYTES:
            return Picture(path, problem=f"is larger than {MAX_PICTURE_BYTES:,} bytes")
        return _read(path, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    except OSError as error:
        return Picture(path, problem=f"can't be read: {error.strerror}")


@lru_cache(maxsize=4096)
def _read(path: Path, stamp: tuple[int, ...]) -> Picture:
    """The preview asks at every save. `stamp` only keeps the cache from giving an old answer."""
    data = path.read_bytes()
    if path.suffix.lower() == ".svg":
        if problem := _svg_problem(data):
            return Picture(path, problem=problem)
        # Git may change the line ends of a text file, and the picture is still the same.
        data = data.replace(b"\r\n", b"\n").removeprefix(b"\xef\xbb\xbf")
    elif not _RASTER.match(data):
        return Picture(path, problem="does not hold what its name says")
    return Picture(path, sha256(data).hexdigest())


def _svg_problem(data: bytes) -> str:
    names: list[str] = []
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = lambda name, _: names.append(name)
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        return f"is not well-formed: {error}"
    if names[0] != "http://www.w3.org/2000/svg svg":
        return 'does not start with <svg xmlns="http://www.w3.org/2000/svg">'
    return ""

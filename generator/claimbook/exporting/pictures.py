"""An author's picture, as a file that pdfLaTeX can include."""

import re
import shutil

from claimbook.model.picture import Picture
from claimbook.texlive.engine import TexFailed, scratch

_CONVERTER = "rsvg-convert"
_SECONDS = 60
_ENDINGS = {b"\x89PN": "png", b"\xff\xd8\xff": "jpg"}


class NotPrintable(Exception):
    """Its arguments are the reason, and a hint or None."""


def printable(picture: Picture) -> tuple[str, bytes]:
    """Returns the name and the content of the file. Raises `NotPrintable`."""
    data = picture.path.read_bytes()
    stem = re.sub(r"[^A-Za-z0-9]+", "-", picture.path.stem).strip("-")[:40]
    name = f"{stem}-{picture.digest[:8]}".lstrip("-")
    if ending := _ENDINGS.get(data[:3]):
        return f"{name}.{ending}", data
    if picture.path.suffix.lower() != ".svg":
        raise NotPrintable("TeX can't show this kind of picture", "save it as PNG, JPEG or SVG")
    if not shutil.which(_CONVERTER):
        raise NotPrintable(f"an SVG needs `{_CONVERTER}`", "on Debian, `apt install librsvg2-bin`")
    # The converter loads only files that lie beside its input, so the folder holds no others.
    with scratch(_SECONDS) as place:
        source, result = place.file("svg"), place.file("pdf")
        source.write_bytes(data)
        try:
            finished = place.run(_CONVERTER, "--format=pdf", f"--output={result}", str(source))
        except TexFailed as failure:
            raise NotPrintable(str(failure), None) from None
        if not finished.ok:
            raise NotPrintable(f"{_CONVERTER} says: {finished.output}", None)
        return f"{name}.pdf", result.read_bytes()

"""Fewer bytes for the item pages of a large site, since hosts limit a site's size."""

import re

_PLAIN_VALUE = re.compile(r'"(?<==")([\w.-]++)"(?=>| [^<>]*+>)', re.ASCII)
# Applying that pattern to statements and proofs too would take a thirtieth of a build.
_COMMONEST_TAGS = (
    (b'<mo stretchy="false"', b"<mo stretchy=false"),
    (b'<a class="cb-ref" href="../../items/', b'<a class=cb-ref href="../'),
)


def unquoted(html: str) -> str:
    """`x="12"` becomes `x=12`, but only inside a tag. Scripts and styles stay as they are."""
    parts = re.split(r"(<script.*?</script>|<style.*?</style>)", html, flags=re.DOTALL)
    parts[::2] = ["".join(_PLAIN_VALUE.split(part)) for part in parts[::2]]
    return "".join(parts)


def short_insert(html: bytes) -> bytes:
    for tag, shorter in _COMMONEST_TAGS:
        html = html.replace(tag, shorter)
    return html

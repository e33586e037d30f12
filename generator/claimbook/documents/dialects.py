"""Takes out of Markdown what is not prose, and puts each dialect's formulas between dollars."""

import re
from collections.abc import Iterator

from claimbook.documents.drafts import Draft, Edit, joined, pinned
from claimbook.documents.passages import MARK
from claimbook.reading.code_blocks import code_blocks

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n(?!\n).*?\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
# What MkDocs indents below an admonition, a tab, a definition or a footnote is not code.
_CONTAINER = re.compile(
    r"^([ \t>]*+)(?:!!![ \w]|\?\?\?[ +]|===[ +!](?=.*\")|:   |\[\^.*?\]:)", re.M
)
_INDENTED_HTML = re.compile(r"^ {4}(?= *</?(?:div|p|li|t[dhr]|span|figure|details)\b)", re.M)
_DIRECTIVES = (
    r"prf:\w+|note|tip|hint|important|warning|caution|attention|danger|error|seealso|admonition"
    r"|exercise|solution|proof|dropdown|margin|sidebar|topic|card|tab-set|tab-item|figure|table"
)
_FENCE = re.compile(r"^[ \t>]*+(?P<fence>`{3,}+|~{3,}+)[ \t]*+(?P<info>[^`\n]*+)$", re.M)
_HOLDS_PROSE = re.compile(rf"\{{(?:{_DIRECTIVES})\}}")
_OPTIONS = r"(?>(?:\n[ \t>]*+:[\w-]+:[^\n]*+)*)"
_MATH_BLOCK = re.compile(
    rf"[ \t]*+(?P<fence>`{{3,}}+|~{{3,}}+|:{{3,}}+)[ \t]*(?:math|\{{math\}})[ \t]*{_OPTIONS}"
    r"(?P<latex>(?=\n).{0,20000}?\n[ \t>]*+)(?P=fence)[`~:]*",
    re.DOTALL,
)
_INLINE = re.compile(
    r"""\\[`<$]
    |(?P<before>\{math\}|\$)?(?<!`)(?P<ticks>`++)
        (?P<code>(?:[^\n]|\n(?![ \t>]*\n)){1,2000}?)(?<!`)(?P=ticks)(?!`)(?P<after>\$)?
    |<!--(?P<comment>.*?)(?:-->|\Z)
    |(?P<unseen><(?P<tag>pre|code|script|style|textarea|kbd|samp|svg|math)(?=[\s>])
        .*?(?:</(?P=tag)>|\Z))
    |(?P<address>(?<=\])\([^\s()$]*+\$[^\s()$]*+\)|https?://[^\s<>()]++|(?<=\w=)"[^"\n]*+"(?=[\s/>]))
    |(?P<directive>:{3,}+\{math\})""",
    re.VERBOSE | re.DOTALL,
)
_MARKS = re.compile(r"\s*claimbook\s*:\s*(\{.*)", re.DOTALL | re.IGNORECASE)


def without_front_matter(draft: Draft) -> Draft:
    found = _FRONT_MATTER.match(draft.value)
    return draft.cut(found.end()) if found else draft


def prose_of(draft: Draft, comments: dict[int, str]) -> Draft:
    """Comments with marks leave a `MARK`, and are added to `comments` by their places."""
    draft = draft.edited(list(_directive_fences(draft.value)))
    value, edits, position = draft.value, [], 0
    for start, end in [*code_blocks(_as_commonmark(value)), (len(value), len(value))]:
        while (found := _INLINE.search(value, position, start)) and position < start:
            # A comment may hold a block of code, so it may end beyond this one's start.
            if found["comment"] is not None or found["unseen"] or found["directive"]:
                found = _INLINE.match(value, found.start()) or found
            edit = _inline(found, draft, comments)
            edits += [edit] if edit else []
            position = edit[1] if edit else found.end()
        if position <= start < end and not _is_in_a_display(value, position, start):
            edits.append(_math_block(draft, start, end) or (start, end, "\n\n"))
            position = end
    return draft.edited(edits)


def _is_in_a_display(value: str, position: int, start: int) -> bool:
    """After an empty line in a display, an indented one is still mathematics."""
    is_fence = value[start : start + 3] in ("```", "~~~")
    return not is_fence and value.count("$$", max(position, start - 2000), start) % 2 == 1


def _as_commonmark(value: str) -> str:
    """A text of the same length, in which CommonMark sees only the code that MkDocs would."""
    listed = _CONTAINER.sub(lambda found: f"{found[1]}-   ".ljust(len(found[0]), "x"), value)
    return _INDENTED_HTML.sub("xxxx", listed)


def _directive_fences(value: str) -> Iterator[Edit]:
    """MyST puts notes and theorems in fences. Those become the colons that it allows too."""
    open_fences: list[tuple[str, bool]] = []
    for line in _FENCE.finditer(value) if "```{" in value else ():
        fence, holds_prose = line["fence"], bool(_HOLDS_PROSE.match(line["info"]))
        if open_fences and not line["info"] and fence.startswith(open_fences[-1][0]):
            holds_prose = open_fences.pop()[1]
        elif not open_fences or open_fences[-1][1]:
            open_fences.append((fence, holds_prose))
        else:
            continue
        if holds_prose:
            yield *line.span("fence"), ":::"


def _math_block(draft: Draft, start: int, end: int) -> Edit | None:
    found = _MATH_BLOCK.match(draft.value, start, end)
    return found and _between(draft, "$$", (found.start("fence"), found.end()), found.span("latex"))


def _between(draft: Draft, dollars: str, whole: tuple[int, int], latex: tuple[int, int]) -> Edit:
    first, last = draft.places[whole[0]], draft.places[whole[1] - 1]
    return *whole, joined([pinned(dollars, first), draft.cut(*latex), pinned(dollars, last)])


def _inline(found: re.Match[str], draft: Draft, comments: dict[int, str]) -> Edit | None:
    if found["directive"]:
        return _math_block(draft, found.start(), len(draft.value))
    if found["before"] == "{math}" or (found["before"] and found["after"]):
        return _between(draft, "$", found.span(), found.span("code"))
    if marks := _MARKS.match(found["comment"] or ""):
        comments[draft.places[found.start()]] = marks[1]
        return *found.span(), MARK
    if found["comment"] is not None or found["unseen"]:
        return *found.span(), " "
    return (*found.span(), "…") if found["address"] and found[0].count("$") == 1 else None

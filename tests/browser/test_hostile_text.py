"""Whatever an author types stays text."""

import json

from playwright.sync_api import expect

HOSTILE = "\"'></title></script></svg><img src=x data-hostile onerror=hostile()>{{ 7*191 }}&lt;"
SCRIPT = "javascript:hostile()"
TEXT = rf"{HOSTILE} [a]({SCRIPT}) $\text{{<b data-hostile>}}$ [b]{{skip <b data-hostile>}}"
ID = "a\"'><b data-hostile>"

ITEM = {
    "kind": "theorem",
    **dict.fromkeys(("title", "short", "statement", "given", "technique", "remarks"), TEXT),
    "facts": {"F1": TEXT},
    "steps": {"1": {"text": TEXT, "by": ["F1", HOSTILE]}, "2": {"text": TEXT, "by": ["1"]}},
    "before_proof": {TEXT: TEXT},
    "sections": {TEXT: TEXT},
    "states": [r"\text{<b data-hostile>}"],
    "sources": [{"title": TEXT, "url": SCRIPT, "locator": TEXT, "license": HOSTILE}],
    "reviews": [
        {"kind": "audit", "actor": "model", "verdict": "pass", "by": HOSTILE, "note": HOSTILE}
    ],
    "formal": {
        **dict.fromkeys(("name", "toolchain", "mathlib", "preamble", "code", "proof"), HOSTILE),
        "status": "open",
        "url": SCRIPT,
        "readback": {"by": HOSTILE, "text": TEXT},
    },
    **dict.fromkeys(("tags", "authors"), (HOSTILE,)),
    "origin": HOSTILE,
    "extra": {HOSTILE: HOSTILE},
    "aliases": ["old"],
}
FILES = {
    "_library.yml": {"title": HOSTILE},
    f"{ID}/_category.yml": {"title": TEXT, "summary": TEXT},
    f"{ID}/page.yml": {"kind": "page", "title": TEXT, "summary": TEXT, "items": [ID, "user"]},
    f"{ID}.yml": ITEM,
    "user.yml": {**ITEM, "aliases": [], "deps": [ID], "statement": "[[old]]"},
}


def test_hostile_text_in_every_field_stays_text(project, publish, page):
    for path, content in FILES.items():
        project.write(f"items/{path}", json.dumps(content))
    site = publish(project)
    for address in ("", "library", "report", "graph", "library/page", "items/old", "items/user"):
        page.goto(site.url(address), wait_until="networkidle")
        if address == "items/user":
            page.locator(".cb-statement .cb-ref").hover()
            expect(page.locator(".cb-card")).to_contain_text("onerror=hostile()")
        expect(page.locator("[data-hostile], [onerror], [href^='javascript:']")).to_have_count(0)
        expect(page.locator("body")).to_contain_text("onerror=hostile()>{{ 7*191 }}")

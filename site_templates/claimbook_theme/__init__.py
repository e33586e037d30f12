"""Templates, styles, scripts and fonts of a claimbook site."""

from pathlib import Path

ASSETS = Path(__file__).with_name("assets")
"""Copied to `assets/claimbook/` of the site."""
TEMPLATES = Path(__file__).with_name("templates")
MATERIAL = Path(__file__).with_name("material")
"""Overrides of Material's own partials."""

# What every page loads, from the assets.
STYLES = [
    "math.css",
    "base.css",
    "item.css",
    "book.css",
    "claims.css",
    "lists.css",
    "code.css",
    "graphs.css",
    "search.css",
    "print.css",
]
SCRIPTS = [
    "files.js",
    "place.js",
    "previews.js",
    "reading.js",
    "printing.js",
    "search.js",
]

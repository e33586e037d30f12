"""A checked library as HTML and SVG. Knows nothing of MkDocs."""

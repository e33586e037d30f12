"""Writing for the TeX on `PATH`, and running it. Only `draw` and `export` come here."""

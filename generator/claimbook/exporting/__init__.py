"""A checked library as LaTeX, and that as a PDF."""

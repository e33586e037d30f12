"""Markdown, notebooks and LaTeX, read in place into the texts that the checker knows."""

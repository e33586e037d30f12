"""LaTeX to statements and syntax trees."""

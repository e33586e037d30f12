r"""LaTeX with one spelling for each thing, for everything that reads a formula.

`macros.py` expands a library's macros and replaces synonyms, so `2\centerdot3` is `2\cdot3` to the
typesetter and to the checker alike. `tokens.py` cuts the result into tokens by meaning, so that
`\bar m` and `\overline{m}` are one name. Both take their spellings from `spellings.py`.
"""

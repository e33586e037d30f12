"""The tokens of one side of a relation to its syntax tree."""

"""Edits to the user's files. They change only the bytes they must, and never leave half a file."""

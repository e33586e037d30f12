"""The MkDocs plugin and the live preview: the only code that knows MkDocs and Material."""

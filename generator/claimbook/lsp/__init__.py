"""The language server. `server.py` lists its features, and each has a module here."""

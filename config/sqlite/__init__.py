"""The SQLite backend. Django looks for it in `base`."""

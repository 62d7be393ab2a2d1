"""The commands that need no database: `deal`, `solve` and `verify`."""

"""Checks that take too long for CI. `docs/releasing.md` says when to run each."""

"""Checks that take too long for CI. `docs/contributors/releasing.md` says when to run each."""

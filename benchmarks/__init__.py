"""Measurements of speed and memory. `docs/contributors/performance.md` has their figures."""

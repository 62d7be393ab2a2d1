"""Finds puzzles, and proves their par. It imports no Django."""

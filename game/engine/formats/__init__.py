"""Boards and solutions as the text that players and other programs write."""

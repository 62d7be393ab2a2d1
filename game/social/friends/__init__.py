"""Follows and blocks, and what a player sees of those they follow."""

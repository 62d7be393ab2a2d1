"""Ratings from quick races."""

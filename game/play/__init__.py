"""Deals, games and their logs: playing, verifying and hinting."""

"""Sockets, wake-ups and background jobs. It knows no game."""

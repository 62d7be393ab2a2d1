"""Recorded wins that go along beside a game."""

"""Judges every position of a game. Plain Python over the engine and the solver."""

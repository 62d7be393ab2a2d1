"""Clubs: who is in one, who may see it, and how people come and go."""

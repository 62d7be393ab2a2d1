"""The routes and the socket of a game."""

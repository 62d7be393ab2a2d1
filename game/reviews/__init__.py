"""Reviews of finished games, the solver on request, and games as files."""

"""The REST routes for games."""

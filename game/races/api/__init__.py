"""The REST routes for dailies, races, rooms and ghosts."""

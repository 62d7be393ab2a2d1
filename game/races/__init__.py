"""Many players on one deal: dailies, rooms, quick races, ghosts and ratings."""

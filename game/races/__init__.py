"""Many players on one deal: the dailies, and their live standings."""

"""Who gets a view thread next, so that play comes first and the rest wait in order."""

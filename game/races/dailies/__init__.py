"""One deal a day for each difficulty, the same for everyone."""

"""Short problems with a proven par, and a player's own mistakes."""

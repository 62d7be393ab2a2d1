"""A game's log: what may be added to it, and how that is committed."""

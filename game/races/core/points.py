"""What a place is worth in a season: the dailies' month, or a club's."""

MOST_POINTS = 100


def points_for(rank: int, entrants: int) -> int:
    """The share of the entrants who did no better, with a half rounded up."""
    return (2 * MOST_POINTS * (entrants - rank + 1) + entrants) // (2 * entrants)

"""What a win is worth."""

MAX_STARS = 3
MAX_HINTS = 3


def stars_for(assists: int) -> int:
    """Stars for a win that took this many undos, hints and restarts."""
    if assists == 0:
        return MAX_STARS
    return 2 if assists <= 3 else 1

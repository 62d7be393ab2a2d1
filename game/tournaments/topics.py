def tournament_topic(tournament_id: str) -> str:
    return f"tournament/{tournament_id}"


def reactions_topic(tournament_id: str) -> str:
    """Apart, so that a reaction wakes nobody who is at a table."""
    return f"tournament-reactions/{tournament_id}"

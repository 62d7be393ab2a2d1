def tournament_topic(tournament_id: str) -> str:
    return f"tournament/{tournament_id}"

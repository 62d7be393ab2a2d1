"""What a game's sockets listen for."""


def game_topic(game_id: str) -> str:
    return f"game/{game_id}"


def deal_topic(deal_id: int) -> str:
    return f"deal/{deal_id}"


def race_topic(race_id: str) -> str:
    return f"race/{race_id}"


def seated_topic(player_id: int) -> str:
    """A race has given the player a game."""
    return f"seated/{player_id}"

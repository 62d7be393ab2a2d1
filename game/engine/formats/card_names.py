"""Cards as people write them: in either case, with `10` or `T`."""

from game.engine.cards import ORDERED_DECK, RANKS, Card
from game.engine.errors import MalformedError

RANKS_BY_NAME = {name: rank for rank, name in enumerate(RANKS, start=1)} | {"10": 10}

_CARDS_BY_NAME = {
    name + card.suit: card
    for card in ORDERED_DECK
    for name, rank in RANKS_BY_NAME.items()
    if rank == card.rank
}


def find_card(token: str) -> Card | None:
    return _CARDS_BY_NAME.get(token.upper())


def read_card(token: str, place: str) -> Card:
    if card := find_card(token):
        return card
    raise MalformedError(
        "unknown_card",
        f"{place.capitalize()}: {token[:20]!r} is not a card. Cards are written AC, TD, KS.",
    )

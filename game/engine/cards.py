"""Cards, written as rank then suit: `AC`, `TD`, `KS`."""

from typing import NamedTuple

from game.engine.errors import MalformedError

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE = 1
KING = 13


class Card(NamedTuple):
    rank: int  # ACE to KING
    suit: str  # one of SUITS

    @property
    def is_red(self) -> bool:
        return self.suit in "DH"

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit


ORDERED_DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS)

_CARDS_BY_NAME = {str(card): card for card in ORDERED_DECK}


def parse_card(name: str) -> Card:
    try:
        return _CARDS_BY_NAME[name]
    except KeyError:
        raise MalformedError(
            "unknown_card", f"{name[:12]!r} is not a card. Cards are written AC, TD, KS."
        ) from None

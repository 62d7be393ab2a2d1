"""Which card each foundation takes next."""

from game.engine.board import Board
from game.engine.cards import KING, Card
from game.engine.rules import Rules


def base_rank(board: Board, rules: Rules) -> int | None:
    """The rank that starts every foundation, or None while the player has yet to choose it."""
    return rules.fixed_base or next((pile[0].rank for pile in board.foundations if pile), None)


def wanted_cards(board: Board, rules: Rules) -> list[Card | None]:
    """For each foundation, the card it takes next. None if it is full or has no base rank."""
    base = base_rank(board, rules)
    return [
        Card(rules.rank_at(len(pile), base), suit)
        if base and len(pile) < KING * rules.laps
        else None
        for suit, pile in zip(rules.foundation_suits, board.foundations, strict=True)
    ]


def foundation_for(card: Card, board: Board, rules: Rules) -> int | None:
    """The index of the first foundation that accepts a card which is still in play."""
    base = base_rank(board, rules) or card.rank
    height = rules.height_of(card.rank, base)
    per_suit = len(board.foundations) // len(rules.suits)
    first = rules.suits.index(card.suit) * per_suit
    for index in range(first, first + per_suit):
        cards_home = len(board.foundations[index])
        if cards_home % KING == height and cards_home < KING * rules.laps:
            return index
    return None

"""Foundation moves that can be made for the player."""

from collections.abc import Callable

from game.engine.board import Board
from game.engine.cards import KING, Card
from game.engine.foundations import base_rank, foundation_for
from game.engine.moves import HOME, Move
from game.engine.options import exposed_cards
from game.engine.referee import apply_move, apply_moves
from game.engine.rules import Rules


def is_safe(card: Card, board: Board, rules: Rules) -> bool:
    """Whether sending home a card that a foundation accepts can never lose the game.

    It is so when no twin of the card competes for its place, and no card still in play could
    need to rest on it. In classic FreeCell this is Microsoft's rule.
    """
    base = base_rank(board, rules)
    if base is None:
        return False
    height = rules.height_of(card.rank, base)
    # In the last lap, a foundation this tall holds every copy of the rank under the card.
    clear_height = height + KING * (rules.laps - 1)
    lowest = {
        suit: min(
            len(pile)
            for owner, pile in zip(rules.foundation_suits, board.foundations, strict=True)
            if owner == suit
        )
        for suit in rules.suits
    }
    if lowest[card.suit] < clear_height:
        return False
    if height == 0:
        # Where columns wrap, the last rank to go home can rest on the first.
        return not rules.chosen_base
    if height == 1 and rules.laps == 1 and not rules.chosen_base:
        # Only a base card could rest here, and it can as well go home.
        return True
    return all(
        lowest[suit] >= clear_height
        for suit in rules.suits
        if rules.suits_follow(Card(card.rank, suit), card)
    )


def safe_moves(board: Board, rules: Rules) -> list[Move]:
    """Sends home safe cards until there are none."""
    return sweep(board, rules, is_safe)


def eager_moves(board: Board, rules: Rules) -> list[Move]:
    """Sends home every card that can go, but leaves the choice of a base rank to the player."""
    if base_rank(board, rules) is None:
        return []
    return sweep(board, rules, lambda *_: True)


def finishing_moves(board: Board, rules: Rules) -> list[Move] | None:
    """The foundation moves that win from here, if eager auto-play alone does."""
    moves = eager_moves(board, rules)
    return moves if apply_moves(board, moves, rules).is_won else None


def sweep(board: Board, rules: Rules, wanted: Callable[[Card, Board, Rules], bool]) -> list[Move]:
    """Sends home the cards that can go and are `wanted`, until there are none."""
    moves = []
    while True:
        for source, card in exposed_cards(board):
            if foundation_for(card, board, rules) is not None and wanted(card, board, rules):
                moves.append(Move(source, HOME))
                board = apply_move(board, moves[-1], rules)
                break
        else:
            return moves

"""The moves that a position allows."""

from collections.abc import Iterator

from game.engine.board import Board, Pile
from game.engine.cards import KING, Card
from game.engine.foundations import foundation_for
from game.engine.moves import HOME, Move, Place, cell, column
from game.engine.referee import run_limit
from game.engine.rules import Rules


def exposed_cards(board: Board) -> Iterator[tuple[Place, Card]]:
    """Every card with nothing on it: the cells' first, then the columns', from the left."""
    for slot, card in enumerate(board.cells):
        if card:
            yield cell(slot), card
    for slot, pile in enumerate(board.columns):
        if pile:
            yield column(slot), pile[-1]


def top_run(pile: Pile, rules: Rules) -> Pile:
    """The longest run at the exposed end of a column."""
    start = len(pile) - 1
    while start > 0 and rules.stacks(pile[start], pile[start - 1]):
        start -= 1
    return pile[start:]


def legal_moves(board: Board, rules: Rules) -> Iterator[Move]:
    """Exactly the moves that `apply_move` accepts, pointless ones included."""
    for source, card in exposed_cards(board):
        if foundation_for(card, board, rules) is not None:
            yield Move(source, HOME)
        in_column = source == column(source.slot)
        run = top_run(board.columns[source.slot], rules) if in_column else (card,)
        for slot in range(len(board.columns)):
            if column(slot) != source:
                for size in _fitting_sizes(run, board, slot, rules):
                    yield Move(source, column(slot), size)
        for slot, held in enumerate(board.cells):
            if held is None:
                yield Move(source, cell(slot))


def _fitting_sizes(run: Pile, board: Board, slot: int, rules: Rules) -> Iterator[int]:
    pile = board.columns[slot]
    for size in range(1, min(len(run), run_limit(board, slot, rules)) + 1):
        head = run[-size]
        if rules.stacks(head, pile[-1]) if pile else not rules.kings_only or head.rank == KING:
            yield size

"""The moves worth trying in a position.

Only these are left out, and none of them can be needed: a choice between empty cells or between
empty columns, a move from cell to cell, a whole column moved to an empty one, and (unless
`every_size` asks for them) moves to an empty column that single moves can make as well.
"""

import numpy as np

from game.solver.kernel.compiling import compiled, inlined
from game.solver.kernel.intrinsics import count_bits, lowest_bit
from game.solver.kernel.layout import (
    AT_HOME,
    CARD_SLOTS,
    COLUMN_PILES,
    FIRST_CELL,
    IN_CELL,
    MAX_MOVES,
    ON_TABLE,
    Game,
    Position,
    Record,
)

MOVE = np.dtype([("card", np.uint8), ("support", np.uint8)], align=True)
MOVE_LIST = np.dtype([("length", np.int64), ("moves", MOVE, MAX_MOVES)], align=True)


@inlined
def _add_if(wanted: bool, found: Record, card: int, support: int) -> None:
    # Writing first and counting after spares a branch that the processor could not predict.
    move = found.moves[found.length]
    move.card, move.support = card, support
    found.length += wanted


@inlined
def _run_limit(game: Game, empty_cells: int, spare_columns: int) -> int:
    if game.unlimited_runs:
        return CARD_SLOTS
    return (empty_cells + 1) << (spare_columns if game.columns_double_runs else 0)


@compiled
def list_moves(found: Record, position: Position, game: Game, every_size: bool) -> None:
    empty_cells = count_bits(position.vacant & ~COLUMN_PILES)
    empty_columns = count_bits(position.vacant & COLUMN_PILES)
    limit = _run_limit(game, empty_cells, empty_columns)
    limit_to_empty = _run_limit(game, empty_cells, empty_columns - 1) if empty_columns else 0
    every_size |= game.unlimited_runs
    accepted = 0
    for column in range(game.columns):
        accepted |= game.cards[position.top[column]].children

    found.length = 0
    piles = game.piles & ~position.vacant
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        card = position.top[pile]
        _add_if(game.cards[card].bit & position.wanted != 0, found, card, AT_HOME)
        _add_if((pile < FIRST_CELL) & (empty_cells > 0), found, card, IN_CELL)
        run = position.size[pile] - position.spots[position.spots[card].head].depth
        for size in range(1, min(run, limit) + 1):
            bit = game.cards[card].bit
            if bit & accepted:
                for column in range(game.columns):
                    top = position.top[column]
                    _add_if(game.cards[top].children & bit != 0, found, card, top)
            if size <= limit_to_empty and bit & game.column_starters:
                if size == 1 and pile < FIRST_CELL:
                    # With a cell free, the card can get there through it.
                    needed = every_size | (empty_cells == 0)
                else:
                    needed = every_size | (size == run)
                _add_if(needed & (position.supports[card] != ON_TABLE), found, card, ON_TABLE)
            card = position.supports[card]

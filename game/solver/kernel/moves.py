"""The moves worth trying in a position.

Only these are left out, and none of them can be needed: a choice between empty cells or between
empty columns, a move from cell to cell, a whole column moved to an empty one, and (unless
`every_size` asks for them) moves to an empty column that single moves can make as well.
"""

import numpy as np

from game.solver.kernel.compiling import inlined
from game.solver.kernel.intrinsics import count_bits, lowest_bit
from game.solver.kernel.layout import (
    AT_HOME,
    CARD_SLOTS,
    COLUMN_PILES,
    FIRST_CELL,
    IN_CELL,
    ON_TABLE,
    Array,
    Game,
    Position,
)

MOVE = np.dtype([("card", np.uint8), ("support", np.uint8)], align=True)


@inlined
def _add(moves: Array, count: int, card: int, support: int) -> int:
    move = moves[np.uint64(count)]
    move.card, move.support = card, support
    return count + 1


@inlined
def _run_limit(position: Position, game: Game, columns_taken: int) -> int:
    if game.unlimited_runs:
        return CARD_SLOTS
    empty_cells = count_bits(position.vacant & ~COLUMN_PILES)
    spare_columns = count_bits(position.vacant & COLUMN_PILES) - columns_taken
    return (empty_cells + 1) << (spare_columns if game.columns_double_runs else 0)


@inlined
def _run_size(position: Position, pile: int) -> int:
    head = position.spots[position.top[pile]].head
    return position.size[pile] - position.spots[head].depth


@inlined
def _columns_accepting(position: Position, game: Game, bit: int) -> int:
    columns = 0
    for column in range(game.columns):
        columns |= (game.cards[position.top[column]].children & bit != 0) << column
    return columns


@inlined
def list_free_moves(moves: Array, position: Position, game: Game) -> int:
    """Writes the moves that take up no room, home or onto a card. Returns how many."""
    homing, building, piles = 0, 0, game.piles
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        card = position.top[pile]
        bit, head = game.cards[card].bit, game.cards[position.spots[card].head]
        maybe_in_run = bit | position.faces[pile] & (head.bit | head.descendants)
        homing |= (bit & position.wanted != 0) << pile
        building |= (maybe_in_run & position.accepted != 0) << pile

    count, limit = 0, _run_limit(position, game, 0)
    while homing:
        count = _add(moves, count, position.top[lowest_bit(homing)], AT_HOME)
        homing &= homing - 1
    while building:
        pile = lowest_bit(building)
        building &= building - 1
        card = position.top[pile]
        for _ in range(min(_run_size(position, pile), limit)):
            bit = game.cards[card].bit
            columns = _columns_accepting(position, game, bit) if bit & position.accepted else 0
            # Where columns wrap round, a run of 26 cards would fit on its own last card.
            columns &= ~(1 << pile)
            while columns:
                count = _add(moves, count, card, position.top[lowest_bit(columns)])
                columns &= columns - 1
            card = position.supports[card]
    return count


@inlined
def list_parking_moves(moves: Array, position: Position, game: Game, every_size: bool) -> int:
    """Writes the moves to an empty cell or column. Returns how many."""
    count, has_cell = 0, position.vacant & ~COLUMN_PILES != 0
    columns = game.piles & ~position.vacant & COLUMN_PILES if has_cell else 0
    while columns:
        count = _add(moves, count, position.top[lowest_bit(columns)], IN_CELL)
        columns &= columns - 1
    if not position.vacant & COLUMN_PILES:
        return count

    every_size |= game.unlimited_runs
    limit, piles = _run_limit(position, game, 1), game.piles & ~position.vacant
    while piles:
        pile = lowest_bit(piles)
        piles &= piles - 1
        card, run = position.top[pile], _run_size(position, pile)
        for size in range(1, min(run, limit) + 1):
            # With a cell free, a lone card can get there through it.
            needed = not has_cell if (size == 1) & (pile < FIRST_CELL) else size == run
            may_start = game.cards[card].bit & game.column_starters != 0
            is_raised = position.supports[card] != ON_TABLE
            # Writing first and counting after spares a branch that could not be predicted.
            _add(moves, count, card, ON_TABLE)
            count += (every_size | needed) & may_start & is_raised
            card = position.supports[card]
    return count

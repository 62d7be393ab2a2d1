"""How alike two solutions are. docs/contributors/methods.md has measurements of the thresholds.

A *route* is a solution with all that is incidental taken out: undone moves, loops, moves to a
foundation, and which cell or empty column was used.
"""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import pairwise

from game.engine.board import Board
from game.engine.moves import Area, Move
from game.engine.referee import apply_move
from game.engine.rules import Rules
from game.engine.state import GameState

# Moves such as "7H>8S", "7H>c" for any cell, and "7H>t" for any empty column.
Route = Sequence[str]

# A win that repeats all of a route is held back. One that repeats this much is only queued.
SUSPECT_SHARE = 0.8
# A short route leaves so little choice that strangers may find the same one.
LEAST_COPIED_PAIRS = 15

_LANDMARK_MOVES = 6
_LANDMARKS = 6


def route_of_game(state: GameState) -> Route:
    return _route((taken.before, taken.step[0]) for taken in state.undo_stack)


def route_of_line(board: Board, moves: Iterable[Move], rules: Rules) -> Route:
    played = []
    for move in moves:
        played.append((board, move))
        board = apply_move(board, move, rules)
    return _route(played)


def _route(played: Iterable[tuple[Board, Move]]) -> Route:
    move_from: dict[tuple[frozenset[object], ...], str] = {}
    for board, move in played:
        position = frozenset(board.columns), frozenset(board.cells)
        while position in move_from:  # Back where it was before, so the moves between were a loop.
            move_from.popitem()
        move_from[position] = _named(move, board)
    return list(filter(None, move_from.values()))


def _named(move: Move, board: Board) -> str:
    source, target, size = move
    if target.area is Area.FOUNDATION:
        return ""
    from_cell = source.area is Area.CELL
    card = board.cells[source.slot] if from_cell else board.columns[source.slot][-size]
    pile = board.columns[target.slot] if target.area is Area.COLUMN else ()
    return f"{card}>{pile[-1] if pile else target.area}"


def copied_share(route: Route, original: Route) -> float:
    """How much of the original recurs in the route, counting pairs of successive moves."""
    pairs = set(pairwise(original))
    shared = len(pairs.intersection(pairwise(route)))
    return shared / len(pairs) if shared >= LEAST_COPIED_PAIRS else 0


def landmarks(route: Route, deal_id: int) -> list[int]:
    """A few hashes, of which a copy very likely shares one with its original.

    They are the whole route's, and the lowest among those of its short stretches.
    """
    starts = range(len(route) - _LANDMARK_MOVES + 1)
    stretches = {_hash(route[start : start + _LANDMARK_MOVES], deal_id) for start in starts}
    return sorted({_hash(route, deal_id), *sorted(stretches)[:_LANDMARKS]})


def _hash(stretch: Route, deal_id: int) -> int:
    digest = blake2b(f"{deal_id} {' '.join(stretch)}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)

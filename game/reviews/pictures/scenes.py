"""What a picture shows, worked out from a log."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine.actions import parse_action
from game.engine.board import Board
from game.engine.errors import EngineError
from game.engine.moves import HOME
from game.engine.referee import apply_move
from game.engine.state import GameState


class Scene(NamedTuple):
    """`time_ms` is None in a game without times."""

    board: Board
    seq: int = 0
    moves: int = 0
    time_ms: int | None = None
    # Whether a card has just gone home, which needs no time to take in.
    is_brief: bool = False


def scenes_of(state: GameState, log: Iterable[tuple[str, int | None]]) -> Iterator[Scene]:
    """The deal, then each move and each command, as far as the log is legal."""
    yield Scene(state.board)
    for seq, (action, time_ms) in enumerate(log, start=1):
        try:
            before, state = state, state.after(parse_action(action))
        except EngineError:
            return
        if state.moves == before.moves:
            yield Scene(state.board, seq, state.moves, time_ms)
            continue
        board, step = state.undo_stack[-1]
        for moves, move in enumerate(step, start=before.moves + 1):
            board = apply_move(board, move, state.rules)
            yield Scene(board, seq, moves, time_ms, is_brief=move.target == HOME)

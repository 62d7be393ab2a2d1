"""Hints that lead to a win, and the way back from a lost position."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from game.engine.errors import IllegalError
from game.engine.moves import Move
from game.engine.referee import apply_moves
from game.engine.state import GameState
from game.solver.outcomes import Budget, Verdict
from game.solver.searches import begin_attempt

HINT_BUDGET = Budget(positions=1_000_000)
SHORTENING_POSITIONS = 8_000
# For each earlier position that is tried, on the way back from a lost one.
UNDO_BUDGET = Budget(positions=60_000)
# Most that can be won are won within this, and a lost one may use up whatever it is given.
GLANCE_BUDGET = Budget(positions=3_000)


@dataclass(frozen=True, slots=True)
class Hint:
    verdict: Verdict
    move: Move | None = None
    # In a lost position, how many undos bring back a winnable one. None if none was found.
    undos: int | None = None
    # A whole win from the start of the game, through this position and this move.
    line: tuple[Move, ...] = ()


def find_hint(state: GameState, known_line: Sequence[Move] = ()) -> Hint:
    """The first move of a short win. Pass the `line` of the game's last hint as `known_line`.

    Hints keep to that line while it still wins. Someone who follows them can leave it only when
    auto-play sends a card home early, which cannot be repeated, so they never go in circles.
    """
    played = tuple(move for taken in state.undo_stack for move in taken.step)
    ahead = _rest_of(known_line, played, state)
    if not ahead:
        attempt = begin_attempt(state.board, state.rules, HINT_BUDGET)
        attempt.decide(restarts=True)
        if attempt.verdict is Verdict.IMPOSSIBLE:
            return Hint(Verdict.IMPOSSIBLE, undos=_undos_to_winnable(state))
        attempt.shorten(SHORTENING_POSITIONS)
        ahead = attempt.outcome().moves
        if not ahead:
            return Hint(attempt.verdict)
    return Hint(Verdict.WINNABLE, ahead[0], line=played + ahead)


def _rest_of(line: Sequence[Move], played: Sequence[Move], state: GameState) -> tuple[Move, ...]:
    """The moves of a line that are still to come, if they win. Auto-play may reorder a line."""
    rest = list(line)
    for move in played:
        if move not in rest:
            return ()
        rest.remove(move)
    try:
        return tuple(rest) if apply_moves(state.board, rest, state.rules).is_won else ()
    except IllegalError:
        return ()


def _undos_to_winnable(state: GameState) -> int | None:
    """Along a game, the winnable positions all come before the lost ones: so bisect."""

    def is_winnable(undos: int, budget: Budget = UNDO_BUDGET) -> bool:
        attempt = begin_attempt(state.undo_stack[-undos].before, state.rules, budget)
        attempt.decide(restarts=True)
        return attempt.verdict is Verdict.WINNABLE

    choices = range(1, len(state.undo_stack) + 1)
    index = bisect_left(choices, True, key=lambda undos: is_winnable(undos, GLANCE_BUDGET))
    if index and is_winnable(choices[index - 1]):
        index = bisect_left(choices, True, hi=index - 1, key=is_winnable)
    return choices[index] if index < len(choices) else None

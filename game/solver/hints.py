"""Hints that lead to a win, and the way back from a lost position."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from game.engine.moves import Move
from game.engine.state import GameState
from game.solver.outcomes import Budget, Verdict
from game.solver.searches import begin_attempt

HINT_BUDGET = Budget(positions=400_000)
SHORTENING_POSITIONS = 10_000


@dataclass(frozen=True, slots=True)
class Hint:
    verdict: Verdict
    move: Move | None = None
    # In a lost position, how many undos bring back a winnable one.
    undos: int | None = None
    # A whole win from the start of the game, through this position and move.
    line: tuple[Move, ...] = ()


def find_hint(state: GameState, known_line: Sequence[Move] = ()) -> Hint:
    attempt = begin_attempt(state.board, state.rules, HINT_BUDGET)
    attempt.decide(restarts=True)
    if attempt.verdict is Verdict.IMPOSSIBLE:
        return Hint(Verdict.IMPOSSIBLE, undos=_undos_to_winnable(state))
    attempt.shorten(SHORTENING_POSITIONS)
    moves = attempt.outcome().moves
    played = tuple(move for taken in state.undo_stack for move in taken.step)
    if tuple(known_line[: len(played)]) == played and len(known_line) > len(played):
        known = tuple(known_line[len(played) :])
        if not moves or len(known) <= len(moves):
            moves = known
    if not moves:
        return Hint(attempt.verdict)
    return Hint(Verdict.WINNABLE, moves[0], line=played + moves)


def _undos_to_winnable(state: GameState) -> int | None:
    def is_winnable(undos: int) -> bool:
        attempt = begin_attempt(state.undo_stack[-undos].before, state.rules, HINT_BUDGET)
        attempt.decide(restarts=True)
        return attempt.verdict is Verdict.WINNABLE

    choices = range(1, len(state.undo_stack) + 1)
    index = bisect_left(choices, True, key=is_winnable)
    return choices[index] if index < len(choices) else None

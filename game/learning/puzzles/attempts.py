"""A player's first attempt at a puzzle. Its moves stand, so that it cannot be rehearsed."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction

from accounts.locks import lock_player
from accounts.models import User
from game.learning.puzzles.judging import Failure, Line, failure_of, played_out
from game.learning.puzzles.models import Attempt, Puzzle
from game.learning.puzzles.rating import rate


def note_moves(puzzle: Puzzle, player: User, texts: Sequence[str], now: datetime) -> None:
    """Keeps the moves made so far. A late copy of earlier ones changes nothing."""
    problem = puzzle.problem
    line = played_out(problem.board, texts, problem.rules)
    if line.moves:
        _advance(puzzle, player, line, None, now)


def submit(puzzle: Puzzle, player: User, texts: Sequence[str], now: datetime) -> Failure | None:
    """Judges a whole line, and ends the first attempt with it if that is still open."""
    problem = puzzle.problem
    line = played_out(problem.board, texts, problem.rules)
    failure = failure_of(line, problem, player.pk)
    _advance(puzzle, player, line, failure is None, now)
    return failure


@transaction.atomic
def _advance(puzzle: Puzzle, player: User, line: Line, solved: bool | None, now: datetime) -> None:
    """`solved` is None for a line that is still to be finished."""
    player = lock_player(player.pk)
    attempt = player.puzzle_attempts.filter(puzzle=puzzle).first() or Attempt(
        player=player, puzzle=puzzle
    )
    known, moves = attempt.moves.split(), list(map(str, line.moves))
    if not attempt.is_open or (solved is None and known[: len(moves)] == moves):
        return
    if moves[: len(known)] == known:
        attempt.moves, attempt.solved = " ".join(moves), solved
    else:
        attempt.solved = False  # They have started again.
    attempt.at = now
    if not attempt.is_open:
        rate(attempt, player)
    attempt.save()

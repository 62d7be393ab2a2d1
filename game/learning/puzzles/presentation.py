"""Puzzles and attempts as the API shows them."""

from typing import Literal, TypedDict

from accounts.models import User
from common.api.shapes import Day
from game.learning.puzzles.generator.problems import ProblemJson
from game.learning.puzzles.judging import Failure
from game.learning.puzzles.models import Attempt, Puzzle
from game.learning.puzzles.rating import rating_of

FirstAttempt = Literal["untried", "open", "solved", "missed"]


class PuzzlerJson(TypedDict):
    """The caller's rating, and their first attempt: its `moves` while open, then its `change`."""

    rating: int
    provisional: bool
    first_attempt: FirstAttempt
    moves: list[str]
    change: int | None


class PuzzleJson(ProblemJson):
    """`day` is when it was the daily puzzle. `attempts` and `solves` count first attempts."""

    id: str
    rating: int
    attempts: int
    solves: int
    day: Day | None
    me: PuzzlerJson


class PuzzleAttemptJson(TypedDict):
    """`solved` and `failure` are about the line that was sent. `rating` is the caller's, now."""

    solved: bool
    failure: Failure | None
    rating: int
    solution: list[str]
    me: PuzzlerJson


def puzzle_json(puzzle: Puzzle, viewer: User | None) -> PuzzleJson:
    return {
        "id": puzzle.pk,
        **puzzle.problem.to_json(),
        "rating": puzzle.rating,
        "attempts": puzzle.attempts,
        "solves": puzzle.solved,
        "day": puzzle.daily.day.isoformat() if hasattr(puzzle, "daily") else None,
        "me": puzzler_json(puzzle, viewer),
    }


def puzzler_json(puzzle: Puzzle, viewer: User | None) -> PuzzlerJson:
    own = rating_of(viewer)
    attempt = viewer.puzzle_attempts.filter(puzzle=puzzle).first() if viewer else None
    return {
        "rating": own.rating,
        "provisional": own.provisional,
        "first_attempt": _state_of(attempt),
        "moves": attempt.moves.split() if attempt and attempt.is_open else [],
        "change": attempt.change if attempt else None,
    }


def attempt_json(puzzle: Puzzle, player: User, failure: Failure | None) -> PuzzleAttemptJson:
    me = puzzler_json(puzzle, player)
    return {
        "solved": failure is None,
        "failure": failure,
        "rating": me["rating"],
        "solution": puzzle.solution.split(),
        "me": me,
    }


def _state_of(attempt: Attempt | None) -> FirstAttempt:
    if attempt is None:
        return "untried"
    if attempt.is_open:
        return "open"
    return "solved" if attempt.solved else "missed"

"""Finds a puzzle: by its id, for the day, or to suit a player."""

from datetime import date
from random import Random

from django.db.models import Exists, OuterRef

from accounts.models import User
from common.refusals import NotFoundError
from game.learning.puzzles.models import Attempt, DailyPuzzle, Puzzle
from game.learning.puzzles.rating import rating_of
from game.learning.puzzles.supply import stock_starters

# From Monday to Sunday.
DAILY_PARS = (3, 3, 4, 4, 5, 5, 6)
# So that a player solves about two in three.
POINTS_BELOW_PLAYER = 200
_CANDIDATES_EACH_WAY = 10

_PUZZLES = Puzzle.objects.select_related("daily")


def find_puzzle(puzzle_id: str) -> Puzzle:
    # A link to a starter works on any server, even as its first request.
    stock_starters()
    puzzle = _PUZZLES.filter(pk=puzzle_id).first()
    if puzzle is None:
        raise NotFoundError("puzzle")
    return puzzle


def daily_puzzle(day: date) -> Puzzle:
    if puzzle := _PUZZLES.filter(daily__day=day).first():
        return puzzle
    stock_starters()
    unused = Puzzle.objects.filter(daily=None).order_by("attempts", "-tricky", "?")
    chosen = unused.filter(par=DAILY_PARS[day.weekday()]).first() or unused[0]
    DailyPuzzle.objects.get_or_create(day=day, defaults={"puzzle": chosen})
    return _PUZZLES.get(daily__day=day)


def next_puzzle(player: User | None) -> Puzzle:
    """One that they have begun, or else a new one. Asking again gives no fresh draw."""
    stock_starters()
    own, untried = rating_of(player), _PUZZLES.all()
    if player:
        begun = player.puzzle_attempts.filter(solved=None).values("puzzle")
        if puzzle := _PUZZLES.filter(pk__in=begun).order_by("pk").first():
            return puzzle
        tried = Attempt.objects.filter(player=player, puzzle=OuterRef("pk"))
        untried = untried.filter(~Exists(tried))
    aim = own.rating - POINTS_BELOW_PLAYER
    near = [
        *untried.filter(rating__gte=aim).order_by("rating", "pk")[:_CANDIDATES_EACH_WAY],
        *untried.filter(rating__lt=aim).order_by("-rating", "-pk")[:_CANDIDATES_EACH_WAY],
    ]
    if not near:
        return _PUZZLES.order_by("?")[0]  # They have tried them all, so this one is practice.
    near.sort(key=lambda puzzle: abs(puzzle.rating - aim))
    chance = Random(f"{player.pk}/{own.attempts}" if player else None)
    return chance.choice(near[:_CANDIDATES_EACH_WAY])

"""Rates a first attempt as a game between the player and the puzzle."""

from accounts.models import User
from game.learning.puzzles.generator.problems import Problem
from game.learning.puzzles.models import Attempt, Puzzle, PuzzleRating, Skill
from game.races.ratings.scale import FIRST_RATING, model, mu_of, points_of

# A puzzle starts from a guess, which its players correct.
_RATING_AT_PAR_0, _POINTS_PER_MOVE, _POINTS_IF_TRICKY = 700, 175, 100
_PUZZLE_SIGMA = 5.0


def first_estimate(problem: Problem) -> dict[str, float]:
    rating = _RATING_AT_PAR_0 + _POINTS_PER_MOVE * problem.par + _POINTS_IF_TRICKY * problem.tricky
    return {"mu": mu_of(rating), "sigma": _PUZZLE_SIGMA, "rating": rating}


def rating_of(player: User | None) -> PuzzleRating:
    """Unsaved, for someone who has yet to be rated."""
    first = PuzzleRating(mu=model.mu, sigma=model.sigma, rating=FIRST_RATING)
    if player is None:
        return first
    first.player_id = player.pk
    return PuzzleRating.objects.filter(player=player).first() or first


def rate(attempt: Attempt, player: User) -> None:
    """For an attempt that has just ended. The caller holds the player's lock, and saves it."""
    own = rating_of(player)
    puzzle = Puzzle.objects.select_for_update(no_key=True).get(pk=attempt.puzzle_id)
    before, solved = own.rating, bool(attempt.solved)
    sides = [[model.rating(each.mu, each.sigma)] for each in (own, puzzle)]
    (ours,), (theirs,) = model.rate(sides, scores=[float(solved), float(not solved)])
    _record(own, ours.mu, ours.sigma, solved)
    # How a program fares says nothing of how hard people find a puzzle.
    if not player.is_bot:
        _record(puzzle, theirs.mu, theirs.sigma, solved)
    attempt.rating, attempt.change = own.rating, own.rating - before


def _record(skill: Skill, mu: float, sigma: float, solved: bool) -> None:
    skill.mu, skill.sigma, skill.rating = mu, sigma, points_of(mu)
    skill.attempts += 1
    skill.solved += solved
    skill.save()

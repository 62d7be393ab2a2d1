"""The one rating model, and how its estimates are shown. Races and puzzles both use it."""

from openskill.models import PlackettLuce

FIRST_RATING = 1500
# A first win against another newcomer is worth about a hundred points.
POINTS_PER_MU = 40

model = PlackettLuce()


def points_of(mu: float) -> int:
    return round(FIRST_RATING + POINTS_PER_MU * (mu - model.mu))


def mu_of(points: int) -> float:
    return model.mu + (points - FIRST_RATING) / POINTS_PER_MU

"""Ratings from quick races, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from openskill.models import PlackettLuce

from accounts.models import User
from accounts.services import lock_players
from game.engine.actions import Command
from game.play.models import Game, LogEntry, Status
from game.races.models import Race, Rating, RatingChange, Seat

FIRST_RATING = 1500
PROVISIONAL_RACES = 5

# A first win against another newcomer is worth about a hundred points.
_POINTS_PER_MU = 40
_model = PlackettLuce()


def rating_of(player: User, rules_key: str) -> Rating:
    """Unsaved, if the player has yet to be rated at this difficulty."""
    return Rating.objects.filter(player=player, rules_key=rules_key).first() or Rating(
        player=player, rules_key=rules_key, mu=_model.mu, sigma=_model.sigma, rating=FIRST_RATING
    )


def rate_race(race: Race, now: datetime) -> None:
    """Call it once, in the transaction that ends the race."""
    # A doubtful win earns nothing, and costs the others nothing.
    games = list(
        Game.objects.filter(seat__race=race, seat__rated=True, flag_reason="")
        .filter(status__in=(Status.WON, Status.LOST), player__is_active=True)
        .select_related("player")
        .order_by("player")
    )
    if len(games) < 2:
        return
    lock_players([game.player_id for game in games])
    ratings, places = [rating_of(game.player, race.rules_key) for game in games], _places(games)
    teams = [[_model.rating(rating.mu, rating.sigma)] for rating in ratings]
    rated = _model.rate(teams, ranks=list(map(float, places)))

    for rating, place, (skill,) in zip(ratings, places, rated, strict=True):
        before = rating.rating
        rating.mu, rating.sigma = skill.mu, skill.sigma
        rating.rating = round(FIRST_RATING + _POINTS_PER_MU * (skill.mu - _model.mu))
        rating.races += 1
        rating.provisional = rating.races < PROVISIONAL_RACES
        rating.save()
        RatingChange.objects.create(
            race=race,
            player=rating.player,
            rules_key=race.rules_key,
            place=place,
            before=before,
            after=rating.rating,
            provisional=rating.provisional,
            at=now,
        )


def unrate_new_bot(player: User, **_: Any) -> None:
    """Whoever turns bot in mid-race was paired with people, and takes no points from them."""
    if player.is_bot:
        with_people = Seat.objects.filter(race__ended_at=None, game__player__is_bot=False)
        own = Seat.objects.filter(game__player=player, race__in=with_people.values("race"))
        own.update(rated=False)


def _places(games: Sequence[Game]) -> list[int]:
    """Finishers by time, then all who ran out of it, level, then all who quit, level."""
    resignations = LogEntry.objects.filter(game__in=games, action=Command.RESIGN)
    quit_ms = dict(resignations.values_list("game", "at_ms"))
    if len(quit_ms) == len(games):
        # The last to go had nobody left to walk out on.
        last_ms = max(quit_ms.values())
        quit_ms = {game_id: at_ms for game_id, at_ms in quit_ms.items() if at_ms < last_ms}
    results = [(game.pk in quit_ms, game.status != Status.WON, game.time_ms or 0) for game in games]
    return [1 + sum(other < result for other in results) for result in results]

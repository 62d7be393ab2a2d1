"""Rates races again after a ruling or a ban, so that ratings are as if it had come first."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Min, QuerySet

from accounts.models import User
from common.batches import take_steps
from game.live.jobs import enqueue
from game.play.models import Game
from game.play.terms import keys_where
from game.races.models import Ladder, Race, RatingChange, Seat
from game.races.ratings.skill import lock_ladder, rate_race
from game.races.signals import ratings_changed

RERATE = "analysis.rerate"
# On SQLite every player's move waits for a transaction, so each step rates only one race.
STEPS_PER_TURN = 25


def rate_ended_race(race: Race, **_: Any) -> None:
    ended_at = race.ended_at
    if not race.terms.rated or ended_at is None:
        return
    ladder = lock_ladder(race.rules_key)
    rate_race(race)
    racers = race.games.values("player")
    # Two races of one player may commit in the other order than they ended in.
    later = RatingChange.objects.filter(player__in=racers, rules_key=race.rules_key)
    if later.filter(at__gte=ended_at).exclude(race=race).exists():
        _mark_stale(ladder, ended_at)
    ratings_changed.send(Race, rules_key=race.rules_key)


def follow_ruling(game: Game, **_: Any) -> None:
    _doubt(Seat.objects.filter(game=game))


def follow_ban(player: User) -> None:
    """The races that count a player who is banned, or leave out one who is not."""
    seats = Seat.objects.filter(game__player=player)
    counted = player.rating_changes.values("race")
    _doubt(seats.exclude(race__in=counted) if player.is_active else seats.filter(race__in=counted))


def rerate(rules_key: str) -> None:
    """Takes a few steps, and queues the rest."""
    if take_steps(lambda: _rerate_step(rules_key), STEPS_PER_TURN):
        enqueue(RERATE, rules_key)


def _rerate_step(rules_key: str) -> bool:
    ladder = lock_ladder(rules_key)
    if ladder.stale_since is None:
        return False
    stale = Race.objects.filter(
        kind__in=keys_where(lambda terms: terms.rated),
        rules_key=rules_key,
        ended_at__gte=ladder.stale_since,
    ).order_by("ended_at", "pk")
    ladder.stale_since = _start_of_next_step(stale, ladder.stale_since)
    for race in stale.filter(ended_at__lt=ladder.stale_since) if ladder.stale_since else stale:
        rate_race(race)
    ladder.save()
    ratings_changed.send(Race, rules_key=rules_key)
    return ladder.stale_since is not None


def stale_ladders() -> Collection[str]:
    return list(Ladder.objects.exclude(stale_since=None).values_list("pk", flat=True))


def _start_of_next_step(stale: QuerySet[Race], since: datetime) -> datetime | None:
    later = stale.filter(ended_at__gt=since).values_list("ended_at", flat=True)
    return later.first()


def _doubt(seats: QuerySet[Seat]) -> None:
    ended = seats.filter(rated=True, race__ended_at__isnull=False).values_list("race__rules_key")
    for rules_key, since in sorted(ended.annotate(Min("race__ended_at"))):
        _mark_stale(lock_ladder(rules_key), since)


def _mark_stale(ladder: Ladder, since: datetime) -> None:
    ladder.stale_since = min(since, ladder.stale_since or since)
    ladder.save()
    # The first turn at once, so that a recent ruling shows on the moderator's next page.
    transaction.on_commit(lambda: rerate(ladder.pk), robust=True)

"""A room's race or a quick race, from its countdown to its end.

No process holds a timer. Whoever reads a race first brings it up to date, and a sweeper reads those
that are past their close, or in which a game has ended.
"""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any, cast

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Min, Q, QuerySet

from accounts.models import User
from common import server_time
from common.refusals import NotFoundError
from game.engine.cards import ORDERED_DECK
from game.engine.rules import Rules
from game.live.jobs import enqueue
from game.live.wakeups import announce
from game.play.deals.guard import put_under_guard
from game.play.log.clock import MILLISECOND
from game.play.log.playing import current_ledger, resign_if_open
from game.play.log.store import announce_change
from game.play.models import Deal, Game, Status
from game.play.starting import GameRequest, begin
from game.play.topics import race_topic, seated_topic
from game.races.core.orders import COUNTED, STILL_SEATED
from game.races.models import UNDER_WAY, Race, Seat
from game.races.signals import race_ended

COUNTDOWN: timedelta = settings.RACE_COUNTDOWN
# For a pack of 52 cards. Larger packs get more in proportion.
AFTER_FIRST_FINISH = timedelta(minutes=3)

ADVANCE_RACE = "results.advance_race"

_SETTLED = (Status.WON, Status.LOST, Status.REJECTED)
_SWEEP_SIZE = 500


def ending_topic(race_id: str) -> str:
    return f"ending/{race_id}"


def races_under_way() -> QuerySet[Race]:
    return Race.objects.filter(UNDER_WAY)


@transaction.atomic
def launch(race: Race, racers: Collection[User], now: datetime) -> Race:
    """Saves a drafted race with a game for each racer, and so begins its countdown."""
    race.rules_key, race.starts_at = race.deal.rules_key, now + COUNTDOWN
    race.closes_at = race.starts_at + _scaled(cast(timedelta, race.terms.time_allowed), race.rules)
    race.save(force_insert=True)
    if not race.daily:
        put_under_guard(race.deal, race.terms, race.closes_at)
    is_rated = race.terms.rated and sum(not racer.is_guest for racer in racers) > 1
    counts_in = race.daily or race
    for racer in sorted(racers, key=lambda racer: racer.pk):
        draft = Game(
            terms_key=race.game_terms.key,
            race_id=counts_in.pk,
            deal=race.deal,
            closes_at=counts_in.closes_at,
            on_signal=True,
            awaited=True,
            private=race.private and not race.daily,
        )
        game, created = begin(GameRequest(racer, race.starts_at), draft)
        if created:
            Seat.objects.create(game=game, race=race, rated=is_rated and not racer.is_guest)
            announce(seated_topic(racer.pk))
    return race


def current_race(race_id: str, now: datetime) -> Race:
    """The race as it stands. If it is due to be cut short, or to end, that happens first."""
    race = Race.objects.select_related("deal").filter(pk=race_id).first()
    if race is None:
        raise NotFoundError("race")
    if not race.terms.live or race.ended_at:
        return race

    if race.closes_at <= now:
        for game_id in race.games.filter(status=Status.PLAYING).values_list("pk", flat=True):
            current_ledger(game_id, now)
    field = race.games.filter(STILL_SEATED).aggregate(
        playing=Count("pk", filter=Q(status=Status.PLAYING)),
        verifying=Count("pk", filter=Q(status=Status.VERIFYING)),
        first_finish=Min("active_at", filter=COUNTED),
    )
    if field["playing"] and now < race.closes_at:
        if field["first_finish"]:
            last_call = field["first_finish"] + _scaled(AFTER_FIRST_FINISH, race.rules)
            _close_by(race, max(last_call, now))
    elif not field["verifying"]:
        _end(race, now)
        return current_race(race_id, now)
    return race


def advance_due_races(now: datetime) -> None:
    """Ends, and rates, the races that nobody is watching."""
    settled = Game.objects.filter(awaited=True, status__in=_SETTLED)
    race_by_game = dict(settled.values_list("pk", "seat__race")[:_SWEEP_SIZE])
    overdue = races_under_way().filter(closes_at__lte=now).values_list("pk", flat=True)
    for race_id in {*overdue, *filter(None, race_by_game.values())}:
        current_race(race_id, server_time.now())
    if race_by_game:
        with transaction.atomic():
            seen = Game.objects.filter(pk__in=race_by_game)
            list(seen.select_for_update(no_key=True).order_by("pk").values_list("pk"))
            seen.update(awaited=False)


def note_ruling(game: Game, **_: Any) -> None:
    if game.on_signal:
        note_amendment(game.player_id)


def note_amendment(player_id: int) -> None:
    """A ruling can make a win count, and a deletion can leave a race with nobody to wait for."""
    raced = Game.objects.filter(player=player_id, on_signal=True, closes_at__gt=server_time.now())
    for race_id in filter(None, raced.values_list("seat__race", flat=True)):
        enqueue(ADVANCE_RACE, race_id)


def note_wins(wins: Iterable[Game], **_: Any) -> None:
    """A race is advanced apart from the verification, which holds only the winners' locks."""
    raced = [game for game in wins if game.on_signal and game.race_id]
    for race_id in {game.seat.race_id for game in raced}:
        enqueue(ADVANCE_RACE, race_id)


def withdraw(game: Game, now: datetime) -> None:
    """Gives up the game's race, but never an attempt at the daily."""
    if game.terms.live:
        resign_if_open(game, now)
    else:
        _stop_counting(game)
        announce_change(game)
        enqueue(ADVANCE_RACE, game.seat.race_id)


def _stop_counting(game: Game) -> None:
    Seat.objects.filter(game=game, final_home=None).update(final_home=game.cards_home)


def cut_short(race: Race, now: datetime) -> None:
    """Closes the race at once. Whoever reads it next ends it."""
    _close_by(race, max(now, race.starts_at + MILLISECOND))


def _close_by(race: Race, closes_at: datetime) -> None:
    if race.closes_at <= closes_at:
        return
    with transaction.atomic():
        if not Race.objects.filter(pk=race.pk, closes_at__gt=closes_at).update(closes_at=closes_at):
            return
        race.closes_at = closes_at
        unfinished = Game.objects.filter(race_id=race.pk, status=Status.PLAYING)
        # In the order in which grouped commits lock them.
        for game in unfinished.select_for_update(no_key=True).order_by("pk"):
            announce_change(game)
        unfinished.update(closes_at=closes_at)
        announce(race_topic(race.pk))


@transaction.atomic
def _end(race: Race, now: datetime) -> None:
    """Of any number of callers, one finds the race still open. Only that one rates it."""
    if not Race.objects.filter(pk=race.pk, ended_at__isnull=True).update(ended_at=now):
        return
    if not race.daily_id:
        Deal.objects.filter(pk=race.deal_id).update(guarded_until=now)
    for game in race.games.filter(status=Status.PLAYING):
        _stop_counting(game)
    race.ended_at = now
    race_ended.send(Race, race=race)
    announce(race_topic(race.pk))
    announce(ending_topic(race.pk))


def _scaled(duration: timedelta, rules: Rules) -> timedelta:
    return duration * max(1, rules.pack_size / len(ORDERED_DECK))

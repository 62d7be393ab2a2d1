"""A room's race or a quick race, from its countdown to its end.

No process holds a timer. Whoever reads a race first brings it up to date, and a sweeper reads those
that nobody is watching.
"""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Count, Min, Q, QuerySet

from accounts.models import User
from game.engine.cards import ORDERED_DECK
from game.engine.rules import Rules
from game.play.jobs import enqueue
from game.play.live.wakeups import race_topic, wakeups
from game.play.models import RACED_MODES, Deal, Game, Guard, Mode, Status
from game.play.playing import current_ledger
from game.play.refusals import NotFoundError
from game.play.starting import Order, begin
from game.play.store import announce_change
from game.races.models import Kind, Race, Seat
from game.races.ratings import rate_race

COUNTDOWN = timedelta(seconds=5)
# For a pack of 52 cards. Larger packs get more in proportion.
TIME_LIMIT = timedelta(minutes=10)
AFTER_FIRST_FINISH = timedelta(minutes=3)

ADVANCE_RACE = "results.advance_race"


def room_topic(code: str) -> str:
    return f"room/{code}"


def ending_topic(race_id: str) -> str:
    return f"ending/{race_id}"


def announce(topic: str) -> None:
    transaction.on_commit(partial(wakeups.announce, topic))


def races_under_way() -> QuerySet[Race]:
    return Race.objects.filter(ended_at__isnull=True).exclude(kind=Kind.DAILY)


@transaction.atomic
def launch(race: Race, racers: Collection[User], now: datetime) -> Race:
    """Saves a drafted race with a game for each racer, and so begins its countdown."""
    race.rules_key, race.starts_at = race.deal.rules_key, now + COUNTDOWN
    race.closes_at = race.starts_at + _scaled(TIME_LIMIT, race.rules)
    race.save(force_insert=True)
    is_quick = race.kind == Kind.QUICK
    if not race.daily:
        guard = Guard.RATED if is_quick else Guard.ROOM
        Deal.objects.filter(pk=race.deal_id).update(guard=guard, guarded_until=race.closes_at)

    is_rated = is_quick and sum(not racer.is_guest for racer in racers) > 1
    # A room's go at the daily is each racer's attempt, which outlasts the room's race.
    counts_in, mode = (race.daily, Mode.DAILY) if race.daily else (race, Mode.RACE)
    for racer in sorted(racers, key=lambda racer: racer.pk):
        draft = Game(
            mode=mode,
            race_id=counts_in.pk,
            deal=race.deal,
            closes_at=counts_in.closes_at,
            on_signal=True,
        )
        game, created = begin(Order(racer, race.starts_at), draft)
        if created:
            Seat.objects.create(game=game, race=race, rated=is_rated and not racer.is_guest)
    return race


def current_race(race_id: str, now: datetime) -> Race:
    """The race as it stands. If it is due to be cut short, or to end, that happens first."""
    race = Race.objects.select_related("deal").filter(pk=race_id).first()
    if race is None:
        raise NotFoundError("race")
    if race.kind == Kind.DAILY or race.ended_at:
        return race

    if race.closes_at <= now:
        for game_id in race.games.filter(status=Status.PLAYING).values_list("pk", flat=True):
            current_ledger(game_id, now)
    field = race.games.aggregate(
        playing=Count("pk", filter=Q(status=Status.PLAYING)),
        verifying=Count("pk", filter=Q(status=Status.VERIFYING)),
        first_finish=Min("active_at", filter=Q(status=Status.WON, flag_reason="")),
    )
    if field["playing"] and now < race.closes_at:
        if field["first_finish"]:
            last_call = field["first_finish"] + _scaled(AFTER_FIRST_FINISH, race.rules)
            _close_by(race, max(last_call, now))
    elif not field["verifying"]:
        _end(race, now)
        return current_race(race_id, now)
    return race


def note_wins(wins: Iterable[Game], **_: Any) -> None:
    """A race is advanced apart from the verification, which holds only the winners' locks."""
    raced = [game for game in wins if game.on_signal and game.mode in RACED_MODES]
    for race_id in {game.seat.race_id for game in raced}:
        enqueue(ADVANCE_RACE, race_id)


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
    rate_race(race, now)
    announce(race_topic(race.pk))
    announce(ending_topic(race.pk))
    if race.room_id:
        announce(room_topic(race.room_id))


def _scaled(duration: timedelta, rules: Rules) -> timedelta:
    return duration * max(1, rules.pack_size / len(ORDERED_DECK))

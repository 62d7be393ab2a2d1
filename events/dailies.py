"""The events of a daily that no win brings: its close, and a lead that falls to someone else."""

from collections.abc import Iterator
from datetime import date, datetime
from itertools import islice

from django.db.models import Exists, OuterRef

from common.batches import take_steps
from events.models import Event, EventType
from events.storing import KEPT_FOR, publish
from game.engine.rules import Rules
from game.play.models import Status
from game.races.dailies.schedule import easiest_first, utc_day
from game.races.models import Kind, Race
from leaderboards.boards import daily_board

_EVENTS_PER_STEP = 3


def leading_game(rules: Rules, day: date) -> str | None:
    return next((row["game"] for row in daily_board(rules, day).page(1).rows), None)


def sweep_dailies(now: datetime) -> None:
    # Usually there is nothing, and then no move need wait for a transaction.
    if any(_news(now)):
        take_steps(lambda: publish(lambda: islice(_news(now), _EVENTS_PER_STEP)))


def _news(now: datetime) -> Iterator[Event]:
    closings = Event.objects.filter(type=EventType.DAILY_CLOSED, daily=OuterRef("pk"))
    # An earlier one may have had an event that is no longer kept.
    recent = Race.objects.filter(kind=Kind.DAILY, starts_at__range=(now - KEPT_FOR, now))
    unclosed = easiest_first(list(recent.exclude(Exists(closings))))
    for daily in sorted(unclosed, key=lambda race: race.starts_at):
        if now < daily.closes_at:
            yield from _change_of_lead(daily)
        elif not daily.games.filter(status=Status.VERIFYING).exists():
            yield Event(type=EventType.DAILY_CLOSED, daily=daily)


def _change_of_lead(daily: Race) -> Iterator[Event]:
    """After a ruling, a ban, a merge or a deletion."""
    leader = leading_game(daily.rules, utc_day(daily.starts_at))
    told = Event.objects.filter(type=EventType.LEADER, daily=daily).order_by("pk")
    if leader and leader != told.values_list("game", flat=True).last():
        yield Event(type=EventType.LEADER, game_id=leader, daily=daily)

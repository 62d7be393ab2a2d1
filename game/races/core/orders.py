"""Each contest's one order. Every place that a player sees, and every rating, comes from here."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Case, Exists, F, OrderBy, OuterRef, Q, QuerySet, When, Window
from django.db.models.functions import Coalesce, Rank, RowNumber

from game.engine.actions import Command
from game.play.models import Game, LogEntry, Status
from game.races.models import Kind, Race

IN_CONTENTION = Q(player__is_active=True) & ~Q(status=Status.REJECTED)
# A win that is flagged, or not yet verified, ranks as all cards home and no more.
COUNTED = Q(status=Status.WON, flag_reason="")
# An attempt at the daily outlasts a room's race, in which its later moves count for nothing.
STILL_SEATED = Q(seat__final_home=None)
# The daily's leaderboard sorts its own rows by these, and then by player.
DAILY_WINS = ("-stars", "time_ms", "moves", "finished_at")


class Order(NamedTuple):
    """Games that are level in every key share a place."""

    keys: Sequence[OrderBy]
    admits_bots: bool = True


def _among(games: Q, *fields: str) -> list[OrderBy]:
    """Puts those games first, by fields as `order_by` takes them. It leaves the others level."""
    return [
        OrderBy(
            Case(When(games, then=field.lstrip("-").replace("finished_at", "active_at"))),
            descending=field.startswith("-"),
            nulls_last=True,
        )
        for field in fields
    ]


def _resigned() -> Exists:
    return Exists(
        LogEntry.objects.filter(game=OuterRef("pk"), seq=OuterRef("seq"), action=Command.RESIGN)
    )


def _walked_out() -> Q:
    """If everyone resigns, the last to go had nobody left to walk out on."""
    stayed_on = ~_resigned() | Q(active_at__gt=OuterRef("active_at"))
    return _resigned() & Exists(Game.objects.filter(stayed_on, race_id=OuterRef("race_id")))


@cache
def order_of(kind: str) -> Order:
    finishers = _among(COUNTED & STILL_SEATED, "time_ms", "finished_at")
    first_to_get_there = _among(Q(status=Status.PLAYING) & STILL_SEATED, "active_at", "player")
    orders: dict[str, Order] = {
        # Bots have a daily board of their own.
        Kind.DAILY: Order(
            [
                F("cards_home").desc(),
                *_among(COUNTED, *DAILY_WINS),
                F("active_at").asc(),
                F("player").asc(),
            ],
            admits_bots=False,
        ),
        Kind.ROOM: Order(
            [*finishers, Coalesce("seat__final_home", "cards_home").desc(), *first_to_get_there]
        ),
        # Only a win is rated, so cards sent home count for nothing once a game is lost.
        Kind.QUICK: Order(
            [
                *finishers,
                *_among(~Q(status=Status.LOST), "-cards_home"),
                *first_to_get_there,
                Case(When(_walked_out(), then=1), default=0).asc(),
            ]
        ),
    }
    return orders[kind]


def contenders(race: Race) -> QuerySet[Game]:
    games = race.games.filter(IN_CONTENTION)
    return games if order_of(race.kind).admits_bots else games.filter(player__is_bot=False)


def leading(race: Race) -> QuerySet[Game]:
    return contenders(race).order_by(*order_of(race.kind).keys, "player")


def ranked(race: Race) -> QuerySet[Any]:
    """With `rank`. A filter on anything else would narrow the field, unless it is OR'd to that."""
    return contenders(race).annotate(rank=Window(Rank(), order_by=order_of(race.kind).keys))


def room_ranks(races: QuerySet[Race]) -> QuerySet[Any]:
    """The contenders in several rooms' races, each with their `rank` in their own."""
    return _seated(races).annotate(rank=Window(Rank(), "seat__race", order_of(Kind.ROOM).keys))


def leading_each(races: Iterable[Race], kind: str, most: int) -> QuerySet[Any]:
    """The first of `leading`, for several races of one kind that have seats."""
    position = Window(RowNumber(), "seat__race", [*order_of(kind).keys, "player"])
    games = _seated(races).annotate(position=position)
    return games.filter(position__lte=most).order_by("position")


def _seated(races: Iterable[Race]) -> QuerySet[Game]:
    return Game.objects.filter(IN_CONTENTION, seat__race__in=races, race_id__isnull=False)

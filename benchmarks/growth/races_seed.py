"""Fills the database with other people's races and guarded deals, in bulk."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count, islice
from typing import Any

from django.db import transaction

from accounts.models import User
from game.engine.likeness import fingerprints
from game.engine.variants import MEDIUM
from game.play.log.clock import MILLISECOND
from game.play.log.row_sql import insert_rows
from game.play.models import Deal, Fingerprint, Game, Status
from game.play.terms import QUICK, ROOM, SOLO, Terms
from game.races.models import Race, Room, Seat

_DAY = timedelta(days=1)
# Far apart, since the shuffles of neighbouring numbers are alike.
_numbers = count(10_000_000, 104_729)
_serials = count()


@transaction.atomic
def add_races(how_many: int, now: datetime, *, finished: bool = False) -> None:
    """Of two racers each. Half are quick races, and half are in listed rooms."""
    starts_at = now - (2 * _DAY if finished else timedelta(minutes=1))
    closes_at = starts_at + _DAY
    codes = [] if finished else [f"A{next(_serials):05}" for _ in range(how_many // 2)]
    rooms = Room.objects.bulk_create(
        Room(code=code, rules_key=MEDIUM.key, listed=True, created_at=starts_at) for code in codes
    )
    deals = _add_deals(how_many // 2, ROOM, closes_at, is_guarded=not finished)
    deals += _add_deals(how_many - len(deals), QUICK, closes_at, is_guarded=not finished)
    races = Race.objects.bulk_create(
        Race(
            kind=deal.guard,
            rules_key=MEDIUM.key,
            deal=deal,
            room=rooms[index] if index < len(rooms) else None,
            starts_at=starts_at + index % (how_many // 2) * MILLISECOND,
            closes_at=closes_at,
            ended_at=closes_at if finished else None,
        )
        for index, deal in enumerate(deals)
    )
    entered = {"on_signal": True, "closes_at": closes_at, "awaited": not finished}
    status = Status.LOST if finished else Status.PLAYING
    games = _add_games(
        [
            {"deal": race.deal, "race_id": race.pk, "status": status, **entered}
            for race in races * 2
        ],
        starts_at,
    )
    Seat.objects.bulk_create(Seat(game=game, race_id=game.race_id) for game in games)


@transaction.atomic
def add_guarded_deals(how_many: int, now: datetime) -> None:
    """Half are guarded for days, and half for as long as a solo game stays open."""
    _add_deals(how_many // 2, ROOM, now + 5 * _DAY)
    _add_games([{"deal": deal} for deal in _add_deals(how_many - how_many // 2, SOLO, None)], now)


def add_to_pool(how_many: int) -> None:
    Deal.objects.bulk_create(_deals(how_many, pooled=True))


def _deals(how_many: int, **fields: Any) -> list[Deal]:
    return [
        Deal(rules_key=MEDIUM.key, number=number, verdict="winnable", analysed=True, **fields)
        for number in islice(_numbers, how_many)
    ]


def _add_deals(
    how_many: int, terms: Terms, until: datetime | None, *, is_guarded: bool = True
) -> list[Deal]:
    drafts = _deals(how_many, guard=terms.key, guarded_until=until, fingerprinted=is_guarded)
    deals = Deal.objects.bulk_create(drafts)
    if is_guarded:
        rows = ((key, deal.pk) for deal in deals for key in fingerprints(deal.board))
        insert_rows(Fingerprint, ("key", "deal_id"), rows)
    return deals


def _add_games(drafts: Sequence[dict[str, Any]], at: datetime) -> list[Game]:
    """Each is a new guest's."""
    players = User.objects.bulk_create(
        User(username=f"Racer{next(_serials)}", is_guest=True, last_visit=at.date()) for _ in drafts
    )
    return Game.objects.bulk_create(
        Game(player=player, terms_key=draft["deal"].guard, started_at=at, active_at=at, **draft)
        for player, draft in zip(players, drafts, strict=True)
    )

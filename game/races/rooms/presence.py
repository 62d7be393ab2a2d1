"""A room's lock, and the signs of life that keep its members present."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction

from game.live.wakeups import announce
from game.races.models import Member, Race
from game.races.rooms.lobby import PRESENT_WITHIN, Lobby, read_lobby

# How often a member's presence is written down.
HEARTBEAT = PRESENT_WITHIN / 4


def room_topic(code: str) -> str:
    return f"room/{code}"


@contextmanager
def changing(code: str, now: datetime) -> Iterator[Lobby]:
    """Every write to a room happens in here."""
    with transaction.atomic():
        lobby = read_lobby(code, now, lock=True)
        yield lobby
        announce(room_topic(lobby.room.code))


def note_presence(code: str, player_ids: Collection[int], now: datetime) -> None:
    heard = Member.objects.filter(room=code.upper(), player__in=player_ids)
    if heard.filter(seen_at__lte=now - HEARTBEAT).exists():
        with changing(code, now):
            heard.filter(seen_at__lte=now - PRESENT_WITHIN).update(back_at=now)
            heard.update(seen_at=now)


def announce_ending(race: Race, **_: Any) -> None:
    if race.room_id:
        announce(room_topic(race.room_id))

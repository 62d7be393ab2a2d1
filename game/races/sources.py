"""What each feed reads, and the frames that it makes of it."""

from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from typing import Any

import msgspec

from game.play.guard import ViewerId
from game.play.live.wakeups import race_topic
from game.races.feed import FrameFor, Source
from game.races.models import Kind, Race
from game.races.presentation import own_chair, room_json
from game.races.quick import IDLE, QUEUE_TOPIC, current_queue
from game.races.rooms import current_lobby
from game.races.running import current_race, room_topic
from game.races.standings import read_standings
from game.races.watching import Gallery


def standings_source(race: Race) -> Source:
    def read(viewers: Collection[ViewerId], now: datetime) -> FrameFor:
        standings = read_standings(_up_to_date(race, now), _players(viewers), now)
        shared = {"type": "standings", **standings.shared}
        return _with_own_part(shared, lambda viewer: viewer and standings.own_rows.get(viewer))

    name = f"standings/{race.pk}"
    if race.kind == Kind.DAILY:
        return Source(name, _topics(race), 3, read)
    # A small field is cheap to push, and its racers watch each other's every move.
    return Source(name, _topics(race), 1, read, rest_factor=2)


def boards_source(race: Race) -> Source:
    gallery = Gallery()

    def read(viewers: Collection[ViewerId], now: datetime) -> FrameFor:
        seen = gallery.read(_up_to_date(race, now), viewers, now)
        # Viewers differ only in why they are guarded.
        distinct = {boards["guarded"]: boards for boards in seen.values()}
        frames = {why: _encoded({"type": "boards", **boards}) for why, boards in distinct.items()}
        return lambda viewer: frames[seen[viewer]["guarded"]]

    return Source(f"boards/{race.pk}", _topics(race), 1, read)


def room_source(code: str) -> Source:
    def read(viewers: Collection[ViewerId], now: datetime) -> FrameFor:
        lobby = current_lobby(code, now, _players(viewers))
        shared: dict[str, Any] = {"type": "room", **room_json(lobby, None)}
        del shared["me"]
        return _with_own_part(shared, lambda viewer: own_chair(lobby, viewer))

    return Source(room_topic(code), [room_topic(code)], 1, read)


def queue_source() -> Source:
    def read(viewers: Collection[ViewerId], now: datetime) -> FrameFor:
        queue = current_queue(_players(viewers), now)
        return lambda viewer: _encoded({"type": "queue", **(queue[viewer] if viewer else IDLE)})

    return Source(QUEUE_TOPIC, [QUEUE_TOPIC], 0.5, read)


def _up_to_date(race: Race, now: datetime) -> Race:
    """A daily's row never changes."""
    return race if race.kind == Kind.DAILY else current_race(race.pk, now)


def _topics(race: Race) -> set[str]:
    return {race_topic(race.pk), race_topic(race.daily_id or race.pk)}


def _players(viewers: Collection[ViewerId]) -> set[int]:
    return {viewer for viewer in viewers if viewer is not None}


def _with_own_part(shared: Mapping[str, Any], own: Callable[[ViewerId], object]) -> FrameFor:
    """Encodes what is the same for everyone once, and adds `me` to it."""
    unclosed = _encoded(shared).removesuffix("}")
    return lambda viewer: f'{unclosed},"me":{_encoded(own(viewer))}}}'


def _encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()

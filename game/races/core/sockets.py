"""The sockets that follow a race, and what their feeds read."""

import asyncio
from collections.abc import Collection
from datetime import datetime

from accounts.models import User
from common import server_time
from common.api.limits import Limit, spend_as
from common.refusals import RefusalError
from game.live.database import in_database
from game.live.feed import FrameFor, Source, ViewerId, encoded, follow, players_among, with_own_part
from game.live.socket import Socket
from game.play.topics import race_topic
from game.races.core.audience import race_for
from game.races.core.crowd_standings import read_crowd_standings
from game.races.core.running import current_race
from game.races.core.standings import MOST_ROWS, read_standings
from game.races.core.watching import Gallery
from game.races.models import Race


class RaceSocket(Socket):
    """`/ws/races/{id}`"""

    race: Race

    async def opened(self, **route: str) -> None:
        self.race = await in_database(race_for, self.player, route["race_id"], server_time.now())
        follow(standings_source(self.race), self)


class BoardsSocket(RaceSocket):
    """`/ws/races/{id}/boards`"""

    async def opened(self, **route: str) -> None:
        await super().opened(**route)
        follow(boards_source(self.race), self)


class PresenceSocket(Socket):
    """Holding one open changes things, so a read-only token looks in as nobody."""

    async def opened(self, **route: str) -> None:
        if not self.caller.may_play:
            self.player = None

    @property
    def actor(self) -> User:
        if self.player is None:
            raise RefusalError(
                "not_authenticated", "Sign in, or become a guest, first.", status=401
            )
        return self.player

    async def spend_a_game(self) -> None:
        """For a frame that can start a race, which uses up a proven deal."""
        await asyncio.to_thread(spend_as, str(self.actor.pk), Limit.GAMES)


def standings_source(race: Race) -> Source:
    is_crowded = False

    def read(viewers: Collection[ViewerId], now: datetime) -> FrameFor:
        nonlocal is_crowded
        reading = read_crowd_standings if is_crowded else read_standings
        standings = reading(_up_to_date(race, now), players_among(viewers), now)
        is_crowded = not race.terms.live and standings.shared["players"] > MOST_ROWS
        shared = {"type": "standings", **standings.shared}
        return with_own_part(shared, lambda viewer: viewer and standings.own_rows.get(viewer))

    name = f"standings/{race.pk}"
    if not race.terms.live:
        return Source(name, _topics(race), 3, read, rest_factor=20)
    # A small field is cheap to push, and its racers watch each other's every move.
    return Source(name, _topics(race), 1, read, rest_factor=2)


def boards_source(race: Race) -> Source:
    gallery = Gallery()

    def read(viewers: Collection[ViewerId], now: datetime) -> FrameFor:
        seen = gallery.read(_up_to_date(race, now), viewers, now)
        # Viewers differ only in why they are guarded.
        distinct = {boards["guarded"]: boards for boards in seen.values()}
        frames = {why: encoded({"type": "boards", **boards}) for why, boards in distinct.items()}
        return lambda viewer: frames[seen[viewer]["guarded"]]

    return Source(f"boards/{race.pk}", _topics(race), 1, read)


def _up_to_date(race: Race, now: datetime) -> Race:
    """A daily's row never changes."""
    return current_race(race.pk, now) if race.terms.live else race


def _topics(race: Race) -> set[str]:
    return {race_topic(race.pk), race_topic(race.daily_id or race.pk)}

"""`/ws/games/{id}`, with what races add to a game."""

import asyncio
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from common import server_time
from common.refusals import RefusalError
from game.live.background import spawn
from game.live.database import in_database
from game.live.feed import follow
from game.live.wakeups import wakeups
from game.play.api.game_socket import GameSocket
from game.play.models import Game
from game.races.core.audience import sight_of
from game.races.core.running import ending_topic
from game.races.core.sockets import standings_source
from game.races.ghosts.presentation import ghosts_json
from game.races.models import Race
from game.races.rooms.presence import HEARTBEAT, note_presence

# Those whose standings a socket of this process follows.
_dailies: WeakValueDictionary[str | None, Race] = WeakValueDictionary()


class RacingGameSocket(GameSocket):
    """Adds the game's ghosts, and its race's start signal and standings."""

    # The last state that was sent had no board yet.
    _is_early = False

    async def opened(self, **route: str) -> None:
        await super().opened(**route)
        game = self.ledger.game
        if not game.terms.race_named_by(game.race_id):
            return
        race = await _race_of(game)
        if race.private and not await in_database(sight_of, race, self.player):
            return
        follow(standings_source(race), self)
        if race.terms.live:
            # Both moments change what the guard lets through, and nothing in the game.
            self.subscriptions.callback(wakeups.listen(ending_topic(race.pk), self._show_again))
            self.subscriptions.callback(spawn(self._give_start_signal()).cancel)
        if race.room_id and game.belongs_to(self.player) and self.caller.may_play:
            self.subscriptions.callback(spawn(self._stay_present(race.room_id)).cancel)

    async def handle(self, frame: dict[str, Any]) -> None:
        if frame.get("type") == "ghosts":
            ghosts = await in_database(ghosts_json, self.ledger, self.player, server_time.now())
            await self.send_json({"type": "ghosts", **ghosts})
        else:
            await super().handle(frame)

    async def send_json(self, message: Any) -> None:
        if message["type"] == "state":
            self._is_early = message["game"]["starts_in_ms"] > 0
        await super().send_json(message)

    async def _give_start_signal(self) -> None:
        while self._is_early and self.is_serving:
            await asyncio.sleep(self.ledger.starts_in_ms(server_time.now()) / 1000)
            await self._resend_state()

    async def _stay_present(self, room_code: str) -> None:
        """A racer who is only thinking is not away."""
        racer = [self.ledger.game.player_id]
        while self.ledger.is_open:
            with suppress(RefusalError):
                await in_database(note_presence, room_code, racer, server_time.now())
            await asyncio.sleep(HEARTBEAT.total_seconds())

    def _show_again(self, seq: int | None = None) -> None:
        spawn(self._resend_state())

    async def _resend_state(self) -> None:
        async with self._turn:
            try:
                if self.is_serving:
                    await self._send_state()
            except RefusalError as refusal:
                await self.hang_up(refusal)


async def _race_of(game: Game) -> Race:
    """A daily that a room set out on together shows the room's standings."""
    if game.on_signal:
        return await in_database(Race.objects.get, seats=game.pk)
    # A daily's row never changes, and at midnight everyone asks for the same one.
    race = _dailies.get(game.race_id) or await in_database(Race.objects.get, pk=game.race_id)
    return _dailies.setdefault(race.pk, race)

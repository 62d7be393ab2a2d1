"""`/ws/games/{id}`: takes the owner's actions, and shows the game to whoever opens it."""

import asyncio
from datetime import datetime
from typing import Any

from django.http import QueryDict

from accounts.models import User
from common import server_time
from common.refusals import RefusalError, UnavailableError
from game.live.background import spawn
from game.live.database import in_database
from game.live.socket import BadFrameError, Socket
from game.live.wakeups import wakeups
from game.play.api.game_poll import game_poll
from game.play.api.presentation import GameJson, game_json
from game.play.log.committer import committer
from game.play.log.group_sql import Append
from game.play.log.ledger import Ledger
from game.play.log.playing import append_actions, current_ledger
from game.play.topics import deal_topic, game_topic


class GameSocket(Socket):
    game_id: str
    # What the client has been told. It is always committed, but may be behind the database.
    ledger: Ledger

    def __init__(self) -> None:
        super().__init__()
        # Keeps states and acks in order.
        self._turn = asyncio.Lock()
        self._refreshing = False
        # The ledger's seq, or the one that is being committed.
        self._claimed_seq = 0
        self._awaiting_resync = False
        self._wants_only_new_actions = False
        # How many actions the next state leaves out, since earlier ones have carried them.
        self._actions_after = 0

    async def opened(self, **route: str) -> None:
        self.game_id = route["game_id"]
        self._wants_only_new_actions = QueryDict(self.scope["query_string"]).get("actions") == "new"
        async with self._turn:
            # Listening first means that no change can fall between the state and the next.
            self.subscriptions.callback(wakeups.listen(game_topic(self.game_id), self.changed))
            await self._send_state()
        deal = self.ledger.game.deal
        if not deal.analysed:
            self.subscriptions.callback(wakeups.listen(deal_topic(deal.pk), self.changed))
        self.subscriptions.callback(game_poll.watch(self))

    async def handle(self, frame: dict[str, Any]) -> None:
        async with self._turn:
            match frame:
                case {"type": "action", "seq": int(seq), "action": str(action)} if _is_seq(seq):
                    await self._act(seq, action)
                case {"type": "action"}:
                    raise BadFrameError(
                        'An action needs a "seq" from 1 up, and an "action" as text.'
                    )
                case {"type": "resync"}:
                    self._awaiting_resync, self._actions_after = False, 0
                    await self._send_state()
                case _:
                    await super().handle(frame)

    def clocks(self, now: datetime) -> dict[str, int]:
        return {**super().clocks(now), "elapsed_ms": self.ledger.elapsed_ms(now)}

    async def _act(self, seq: int, action: str) -> None:
        if self._awaiting_resync:
            raise RefusalError("resync_required", "Send resync before more actions.", seq=seq)
        now, was_open = server_time.now(), self.ledger.is_open
        as_expected = await self._append_to_known_ledger(seq, action, now)
        if not as_expected:
            try:
                await in_database(append_actions, self.game_id, self.player, seq, [action], now)
            except RefusalError as refusal:
                self._awaiting_resync = True
                refusal.details["seq"] = seq
                raise
        await self.send(f'{{"type":"ack","seq":{seq}}}')
        if not as_expected or was_open != self.ledger.is_open:
            await self._send_state()

    async def _append_to_known_ledger(self, seq: int, action: str, now: datetime) -> bool:
        """The usual case, which needs no read. The last word on any doubt is the database's."""
        before = self.ledger
        if not before.game.belongs_to(self.player):
            return False
        try:
            after = before.with_player_actions(seq, [action], now)
        except RefusalError:
            return False
        self._claimed_seq = after.seq
        if after is not before and not await committer.commit(Append(before, after)):
            self._claimed_seq = before.seq
            return False
        self.ledger = after
        return True

    def changed(self, seq: int | None = None) -> None:
        """Sends the state again, unless the news is of an action that came through this socket."""
        if (seq is None or seq > self._claimed_seq) and not self._refreshing:
            self._refreshing = True
            spawn(self._refresh())

    async def _refresh(self) -> None:
        async with self._turn:
            self._refreshing = False
            if not self.is_serving:
                return
            try:
                await self._send_state(only_if_new=True)
            except UnavailableError:
                pass  # The poll tries again.
            except RefusalError as refusal:
                await self.hang_up(refusal)

    async def _send_state(self, only_if_new: bool = False) -> None:
        known = getattr(self, "ledger", None)
        ledger, game = await in_database(
            _read, self.game_id, self.player, known, self._actions_after
        )
        if only_if_new and _news(ledger) == _news(self.ledger):
            return
        self.ledger, self._claimed_seq = ledger, ledger.seq
        if self._wants_only_new_actions:
            self._actions_after = 0 if game["actions"] is None else ledger.seq
        await self.send_json({"type": "state", "game": game})


def _read(
    game_id: str, viewer: User | None, known: Ledger | None, actions_after: int
) -> tuple[Ledger, GameJson]:
    now = server_time.now()
    ledger = current_ledger(game_id, now, known)
    return ledger, game_json(ledger, viewer, now, actions_after)


def _news(ledger: Ledger) -> tuple[object, ...]:
    """Everything about a game that can change."""
    game = ledger.game
    return (
        ledger.seq,
        ledger.status,
        game.player_id,
        game.terms_key,
        game.closes_at,
        game.flag_reason,
        game.deal.analysed,
    )


def _is_seq(value: int) -> bool:
    return value >= 1 and not isinstance(value, bool)

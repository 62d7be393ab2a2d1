"""An entrant's browser: what the tournament's page and the table ask for, deal after deal."""

import asyncio
import json
import random
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.load.racing import Tally
from benchmarks.load.site import TABLE
from benchmarks.load.visits import Visitor
from benchmarks.load.wire import action_frame

# Between a deal's result and the press for the next.
READING_SECONDS = 1
# The table stops taking moves at the end, by a clock that may be this far out.
LAST_MOVE_SECONDS = 0.3


@dataclass
class Event:
    """The tournament under load, and what is measured of it beyond a `Tally`."""

    page: str
    # By `time.monotonic`.
    ends_at: float
    # The modules that the table loads for a tournament.
    table_files: list[str]
    tally: Tally = field(default_factory=Tally)
    deals: set[tuple[int, str]] = field(default_factory=set)
    next_deal_delays: list[float] = field(default_factory=list)
    # When each winning move was sent, by its player's name and their count of wins.
    wins: dict[tuple[str, int], float] = field(default_factory=dict)
    leader_delays: list[float] = field(default_factory=list)
    final_delays: list[float] = field(default_factory=list)
    # By game, how many actions were acknowledged.
    acknowledged: dict[str, int] = field(default_factory=dict)

    def note_if_final(self, raw: bytes | str) -> bool:
        if is_final := isinstance(raw, bytes) and b'"final":true' in raw:
            self.final_delays.append(time.monotonic() - self.ends_at)
        return is_final


async def follow_standings(visitor: Visitor, event: Event, observes: bool = False) -> None:
    """Keeps the tournament's page open until it has the final standings."""
    await visitor.open(event.page)
    seen = set()
    async with visitor.browser.socket(f"/ws{event.page}") as socket:
        while not event.note_if_final(raw := await socket.recv(decode=False)):
            for row in json.loads(raw).get("results", ()) if observes else ():
                win = row["username"], row["wins"]
                if win in event.wins and win not in seen:
                    event.leader_delays.append(time.monotonic() - event.wins[win])
                seen.add(win)


class Entrant:
    def __init__(self, visitor: Visitor, event: Event, step_seconds: float) -> None:
        self._visitor, self._event, self._step_seconds = visitor, event, step_seconds
        self._wins = 0
        self._unacknowledged: deque[float] = deque()
        self._last_sent = 0.0

    async def take_part(self, lines: list[Iterable[str]]) -> None:
        """Plays a line in each deal. The end finds them at the table, or back at the standings."""
        visitor, event, set_out = self._visitor, self._event, time.monotonic()
        await visitor.open(event.page)
        async with visitor.browser.socket(f"/ws{event.page}") as socket:
            await socket.recv()
        await visitor.open(TABLE)
        await visitor.browser.load(event.table_files)
        if not visitor.is_player:
            await visitor.browser.post("/api/v1/auth/session")
        for number, line in enumerate(lines):
            if time.monotonic() > event.ends_at - READING_SECONDS:
                break
            game = json.loads((await visitor.browser.post(f"/api/v1{event.page}/next")).text)
            event.deals.add((number, json.dumps(game["board"])))
            async with visitor.browser.socket(f"/ws/games/{game['id']}?actions=new") as socket:
                await socket.recv()
                if number:
                    event.next_deal_delays.append(time.monotonic() - set_out)
                else:
                    event.tally.seatings.append((set_out, time.monotonic() - set_out))
                await socket.send(json.dumps({"type": "ghosts"}))
                playing = asyncio.create_task(self._play(socket, line))
                try:
                    if await self._listen(socket, game):
                        return
                finally:
                    playing.cancel()
                await socket.send(json.dumps({"type": "ghosts"}))
                await visitor.browser.get("/api/v1/inbox?limit=1")
                await asyncio.sleep(READING_SECONDS)
            set_out = time.monotonic()
        await follow_standings(visitor, event)

    async def _play(self, socket: ClientConnection, line: Iterable[str]) -> None:
        """On a fixed beat, whether or not the last action was answered."""
        ends_at, due = self._event.ends_at, time.monotonic() + random.uniform(0, self._step_seconds)
        for seq, action in enumerate(line, start=1):
            due += self._step_seconds
            if due > ends_at - LAST_MOVE_SECONDS:
                await asyncio.sleep(ends_at - time.monotonic())
                await socket.send(json.dumps({"type": "resync"}))
                return
            await asyncio.sleep(due - time.monotonic())
            self._last_sent = time.monotonic()
            self._unacknowledged.append(self._last_sent)
            await socket.send(action_frame(seq, action))

    async def _listen(self, socket: ClientConnection, game: dict[str, Any]) -> bool:
        """Until the game's result is in its player's place. True if the tournament ended first."""
        event, tally, is_won, is_placed = self._event, self._event.tally, False, False
        while not (is_won and is_placed):
            raw = await socket.recv(decode=False)
            if b'"place"' in raw[:16] and f'"wins":{self._wins + 1}'.encode() not in raw[-48:]:
                if event.note_if_final(raw):
                    return True
                continue
            frame, now = json.loads(raw), time.monotonic()
            match frame:
                case {"type": "ack", "seq": seq}:
                    sent = self._unacknowledged.popleft()
                    tally.acks.append((sent, now - sent))
                    event.acknowledged[game["id"]] = seq
                case {"type": "place"}:
                    is_placed, self._wins = True, self._wins + 1
                    tally.standings.append((self._last_sent, now - self._last_sent))
                case {"type": "state", "game": {"status": "verifying" | "won" as status}}:
                    count = self._wins + (not is_placed)
                    event.wins.setdefault((game["username"], count), self._last_sent)
                    is_won = status == "won"
                    if frame["game"]["flagged"]:
                        tally.flagged += 1
                        del event.wins[game["username"], count]
                        return False
                case {"type": "state", "game": {"status": "lost"}} if now < event.ends_at:
                    return False
                case {"type": "error"}:
                    raise RuntimeError(frame)
        return False

"""A player at the table, and what is measured of them."""

import asyncio
import json
import random
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from websockets.asyncio.client import ClientConnection

from benchmarks.load.service import spread
from benchmarks.load.wire import action_frame

# One player in this many reads the standings closely. All of them receive them.
OBSERVER_EVERY = 25


@dataclass
class Tally:
    began: float = field(default_factory=time.monotonic)
    boards: set[str] = field(default_factory=set)
    # Each is when something was set out on, and how long it took.
    seatings: list[tuple[float, float]] = field(default_factory=list)
    acks: list[tuple[float, float]] = field(default_factory=list)
    standings: list[tuple[float, float]] = field(default_factory=list)
    result_delays: list[float] = field(default_factory=list)
    flagged: int = 0

    @property
    def last_seated_at(self) -> float:
        return max(map(sum, self.seatings), default=self.began)

    def by_stage(self, timings: list[tuple[float, float]]) -> str:
        last_seated_at = self.last_seated_at
        stages = {
            "whole run": [delay for _, delay in timings],
            "while others arrive": [delay for sent, delay in timings if sent < last_seated_at],
            "once all are seated": [delay for sent, delay in timings if sent >= last_seated_at],
        }
        return "".join(f"\n    {stage}: {spread(delays)}" for stage, delays in stages.items())

    def report(self) -> None:
        print(f"  acknowledged ({len(self.acks)} actions):{self.by_stage(self.acks)}")
        print(f"  move to standings:{self.by_stage(self.standings)}")
        wins = len(self.result_delays)
        print(
            f"  win to leaderboard ({wins}): {spread(self.result_delays)}; flagged: {self.flagged}"
        )


class Racer:
    def __init__(
        self, number: int, actions: Iterable[str], step_seconds: float, wins: bool = True
    ) -> None:
        self.wins = wins
        self.game_id = ""
        self.sent = 0
        self._actions, self._step_seconds = actions, step_seconds
        self._observes = number % OBSERVER_EVERY == 0
        self._unacknowledged: deque[float] = deque()
        # For each move that the standings do not show yet: the move count, and when it was sent.
        self._unseen: deque[tuple[int, float]] = deque()
        self._last_sent = 0.0
        self._is_out_of_actions = False

    async def race(self, socket: ClientConnection, tally: Tally) -> None:
        """Until the win is verified, or the actions have run out and been answered."""
        playing = asyncio.create_task(self._play(socket))
        try:
            await self._listen(socket, tally)
        finally:
            playing.cancel()

    async def _play(self, socket: ClientConnection) -> None:
        """On a fixed beat, whether or not the last action was answered."""
        moves, due = 0, time.monotonic() + random.uniform(0, self._step_seconds)
        for action in self._actions:
            due += self._step_seconds
            await asyncio.sleep(due - time.monotonic())
            self.sent += 1
            self._last_sent = time.monotonic()
            self._unacknowledged.append(self._last_sent)
            self._observes &= action != "undo"
            if self._observes:
                moves += len(action.split())
                self._unseen.append((moves, self._last_sent))
            await socket.send(action_frame(self.sent, action))
        self._is_out_of_actions = True

    async def _listen(self, socket: ClientConnection, tally: Tally) -> None:
        while self.wins or not self._is_out_of_actions or self._unacknowledged:
            raw = await socket.recv(decode=False)
            if b"standings" in raw[:24] and not self._unseen:
                continue
            frame, now = json.loads(raw), time.monotonic()
            match frame:
                case {"type": "ack"}:
                    sent = self._unacknowledged.popleft()
                    tally.acks.append((sent, now - sent))
                case {"type": "standings", "me": {"moves": shown}}:
                    while self._unseen and self._unseen[0][0] <= shown:
                        _, sent = self._unseen.popleft()
                        tally.standings.append((sent, now - sent))
                case {"type": "state", "game": {"status": "won", "flagged": flagged}}:
                    # The result is written in the same transaction as this status.
                    tally.result_delays.append(now - self._last_sent)
                    tally.flagged += flagged
                    return
                case {"type": "error"}:
                    raise RuntimeError(frame)

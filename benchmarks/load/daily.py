"""A crowd arrives at midnight and plays one daily to the end, with standings on."""

import asyncio
import gc
import json
import random
import time
from collections import deque
from dataclasses import dataclass, field

from websockets.asyncio.client import ClientConnection

from benchmarks.load.lines import different_wins
from benchmarks.load.service import CpuMeter, Service, spread
from benchmarks.load.wire import Guest, action_frame, new_guests

ARRIVALS_PER_SECOND = 110
STEP_SECONDS = 2
# One player in this many reads the standings closely. All of them receive them.
OBSERVER_EVERY = 25
GIVE_UP_SECONDS = 420


@dataclass
class Tally:
    began: float = field(default_factory=time.monotonic)
    boards: set[str] = field(default_factory=set)
    seated_after: list[float] = field(default_factory=list)
    # Each is when an action was sent, and how long the answer took.
    acks: list[tuple[float, float]] = field(default_factory=list)
    standings: list[tuple[float, float]] = field(default_factory=list)
    result_delays: list[float] = field(default_factory=list)
    flagged: int = 0

    def by_stage(self, timings: list[tuple[float, float]]) -> str:
        all_seated = self.began + max(self.seated_after)
        arriving = [delay for sent, delay in timings if sent < all_seated]
        playing = [delay for sent, delay in timings if sent >= all_seated]
        return f"{spread(playing)}\n    while others still arrive: {spread(arriving)}"


class Racer:
    def __init__(self, guest: Guest, actions: list[str], tally: Tally, observes: bool) -> None:
        self.guest, self.actions, self.tally, self.observes = guest, actions, tally, observes
        self.path = ""
        self._unacknowledged: deque[float] = deque()
        # For each move that the standings do not show yet: the move count, and when it was sent.
        self._unseen: deque[tuple[int, float]] = deque()
        self._last_sent = 0.0

    async def race(self, delay: float) -> None:
        await asyncio.sleep(delay)
        game = await self.guest.request("POST", "/games", mode="daily")
        self.path = f"/games/{game['id']}"
        self.tally.boards.add(json.dumps(game["board"]))
        async with self.guest.socket(self.path) as socket:
            await socket.recv()
            self.tally.seated_after.append(time.monotonic() - self.tally.began)
            await asyncio.gather(self._play(socket), self._listen(socket))

    async def _play(self, socket: ClientConnection) -> None:
        """On a fixed beat, whether or not the last action was answered."""
        moves, began = 0, time.monotonic() + random.uniform(0, STEP_SECONDS)
        for seq, action in enumerate(self.actions, start=1):
            await asyncio.sleep(began + seq * STEP_SECONDS - time.monotonic())
            self._last_sent = time.monotonic()
            self._unacknowledged.append(self._last_sent)
            if self.observes:
                moves += len(action.split())
                self._unseen.append((moves, self._last_sent))
            await socket.send(action_frame(seq, action))

    async def _listen(self, socket: ClientConnection) -> None:
        while True:
            raw = await socket.recv(decode=False)
            if b"standings" in raw[:24] and not self._unseen:
                continue
            frame, now = json.loads(raw), time.monotonic()
            match frame:
                case {"type": "ack"}:
                    sent = self._unacknowledged.popleft()
                    self.tally.acks.append((sent, now - sent))
                case {"type": "standings", "me": {"moves": shown}}:
                    while self._unseen and self._unseen[0][0] <= shown:
                        _, sent = self._unseen.popleft()
                        self.tally.standings.append((sent, now - sent))
                case {"type": "state", "game": {"status": "won", "flagged": flagged}}:
                    # The result is written in the same transaction as this status.
                    self.tally.result_delays.append(now - self._last_sent)
                    self.tally.flagged += flagged
                    return
                case {"type": "error"}:
                    raise RuntimeError(frame)


async def measure(service: Service, players: int) -> None:
    random.seed(1)
    scout, *guests = await new_guests(service.ports, players + 1)
    wins = different_wins(await scout.request("POST", "/games", mode="daily"), players)
    gc.disable()  # The generator's own pauses would be charged to the service.
    tally, meter = Tally(), CpuMeter(service)
    racers = [
        Racer(guest, wins[index], tally, observes=index % OBSERVER_EVERY == 0)
        for index, guest in enumerate(guests)
    ]
    racing = asyncio.gather(
        *(racer.race(index / ARRIVALS_PER_SECOND) for index, racer in enumerate(racers)),
        return_exceptions=True,
    )
    megabytes = 0.0
    async with asyncio.timeout(GIVE_UP_SECONDS):
        while not racing.done():
            await asyncio.wait([racing], timeout=20)
            megabytes = max(megabytes, await asyncio.to_thread(service.megabytes))
    usage = str(meter)
    gc.enable()

    errors = [error for error in racing.result() if error]
    lost = [
        racer
        for racer in racers
        if not racer.path or (await scout.request("GET", racer.path))["seq"] != len(racer.actions)
    ]
    print(f"  {len(tally.seated_after)} seated in {max(tally.seated_after):.1f} s", end="; ")
    print(f"deals: {len(tally.boards)}; errors: {len(errors)} {errors[:1] or ''}")
    print(f"  acknowledged ({len(tally.acks)} actions): {tally.by_stage(tally.acks)}")
    print(f"  games with an action missing: {len(lost)}")
    print(f"  move to standings: {tally.by_stage(tally.standings)}")
    print(f"  win to leaderboard: {spread(tally.result_delays)}; flagged: {tally.flagged}")
    print(f"  {usage}; {megabytes:.0f} MB")

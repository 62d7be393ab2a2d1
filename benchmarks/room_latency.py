"""python -m benchmarks.room_latency: how long a move takes to reach the other racers in a room.

Each racer moves on a fixed beat, whether or not the last move was answered. Scaled out, they are
split between two web processes. The baseline is the same moves' acknowledgement.
"""

import argparse
import asyncio
import json
import random
import time
from collections import defaultdict

from websockets.asyncio.client import ClientConnection

from benchmarks.load.service import DEPLOYMENTS, CpuMeter, Service, running, spread
from benchmarks.load.wire import Guest, action_frame, new_guests

MOST_RACERS = 50
MOVES = 30
MOVE_SECONDS = 1
GIVE_UP_SECONDS = 180


class Field:
    def __init__(self) -> None:
        # By game: when each of its moves was sent.
        self.sent_at: defaultdict[str, list[float]] = defaultdict(list)
        self.ack_delays: list[float] = []
        self.rival_delays: list[float] = []

    async def race(self, guest: Guest, game: str) -> None:
        async with guest.socket(f"/games/{game}") as socket:
            while not json.loads(await socket.recv()).get("game", {}).get("board"):
                pass
            await asyncio.gather(self._play(socket, game), self._listen(socket, game))

    async def _play(self, socket: ClientConnection, game: str) -> None:
        began = time.monotonic() + random.uniform(0, MOVE_SECONDS)
        for move in range(MOVES):
            await asyncio.sleep(began + move * MOVE_SECONDS - time.monotonic())
            self.sent_at[game].append(time.monotonic())
            # From cell to cell is legal on any deal.
            step = ("c2-c1", "c1-c2")[move % 2] if move else "t1-c1"
            await socket.send(action_frame(move + 1, step))

    async def _listen(self, socket: ClientConnection, own_game: str) -> None:
        shown: defaultdict[str, int] = defaultdict(int)
        while not shown or min(shown.values()) < MOVES:
            frame, now = json.loads(await socket.recv()), time.monotonic()
            if frame["type"] == "error":
                raise RuntimeError(frame)
            if frame["type"] == "ack":
                self.ack_delays.append(now - self.sent_at[own_game][frame["seq"] - 1])
            for row in frame.get("rows", ()):
                game, moves = row["game"], row["moves"]
                if game != own_game:
                    self.rival_delays += (
                        now - at for at in self.sent_at[game][shown[game] : moves]
                    )
                shown[game] = moves


async def measure(service: Service, racers: int) -> None:
    random.seed(1)
    guests = await new_guests(service.ports, racers)
    room = f"/rooms/{(await guests[0].request('POST', '/rooms'))['code']}"
    for action in ("join", "ready"):
        for guest in guests:
            await guest.request("POST", f"{room}/{action}")
    games = [(await guest.request("GET", room))["me"]["game"] for guest in guests]
    field, meter = Field(), CpuMeter(service)
    async with asyncio.timeout(GIVE_UP_SECONDS):
        await asyncio.gather(*map(field.race, guests, games))
    print(f"  {racers} racers; {meter}")
    print(f"    acknowledged: {spread(field.ack_delays)}")
    print(f"    shown to a rival ({len(field.rival_delays):,} times): {spread(field.rival_delays)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.room_latency")
    parser.add_argument("--deployment", choices=DEPLOYMENTS, help="both by default")
    parser.add_argument("--racers", type=int, nargs="+", default=[8, MOST_RACERS])
    options = parser.parse_args()
    if not all(2 <= racers <= MOST_RACERS for racers in options.racers):
        parser.error(f"--racers runs from 2 to {MOST_RACERS}")
    for deployment in [options.deployment] if options.deployment else DEPLOYMENTS:
        print(deployment)
        with running(deployment) as service:
            for racers in options.racers:
                asyncio.run(measure(service, racers))


if __name__ == "__main__":
    main()

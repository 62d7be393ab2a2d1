"""Actions a second through one web process, beside a stock echo consumer on Daphne."""

import asyncio
import json
import os
import sys
import time
from itertools import cycle
from statistics import median

from benchmarks.load.service import CpuMeter, Service
from benchmarks.load.wire import Guest, action_frame, new_guests
from tests.support.processes import Process, free_port, is_listening
from tests.support.winning import winning_steps

SOCKETS = 100
SECONDS = 5
ROUNDS = 3


async def measure(service: Service) -> None:
    guests = await new_guests(service.ports[:1], SOCKETS)
    port = free_port()
    echo = Process(
        [sys.executable, "-m", "daphne", "-v0", "-p", port, "benchmarks.load.echo:application"],
        log=service.folder / "echo.log",
        is_ready=lambda _: is_listening(port),
        env={name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"},
    )
    ours, stock = [], []
    try:
        echo.start()
        for _ in range(ROUNDS):
            games = [await g.request("POST", "/games", mode="practice", deal=1) for g in guests]
            # Up to the brink of the win, and round again.
            script = [*winning_steps(games[0])[:-1], "restart"]
            paths = [f"/games/{game['id']}" for game in games]

            stock.append(sum(await _play([Guest(port, "")] * SOCKETS, paths, script)) / SECONDS)
            meter = CpuMeter(service)
            counts = await _play(guests, paths, script)
            ours.append(sum(counts) / SECONDS)
            print(f"  {ours[-1]:.0f} a second, echo {stock[-1]:.0f} ({meter})")
            for guest, path, count in zip(guests, paths, counts, strict=True):
                if (await guest.request("GET", path))["seq"] != count:
                    raise RuntimeError(f"{path} does not hold what was acknowledged.")
    finally:
        echo.kill()
    ratio = median(ours) / median(stock)
    print(f"  median {median(ours):.0f} a second, echo {median(stock):.0f}: {ratio:.2f}x")


async def _play(guests: list[Guest], paths: list[str], script: list[str]) -> list[int]:
    """Each socket sends its next action when the last is acknowledged. Returns their counts."""
    all_open = asyncio.Barrier(len(guests))

    async def play(guest: Guest, path: str) -> int:
        async with guest.socket(path) as socket:
            await all_open.wait()
            end, seq, actions = time.monotonic() + SECONDS, 0, cycle(script)
            while time.monotonic() < end:
                seq += 1
                await socket.send(action_frame(seq, next(actions)))
                while (frame := json.loads(await socket.recv()))["type"] == "state":
                    pass
                if frame != {"type": "ack", "seq": seq}:
                    raise RuntimeError(frame)
            return seq

    return await asyncio.gather(*map(play, guests, paths))

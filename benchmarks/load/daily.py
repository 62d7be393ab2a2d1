"""Programs on bare sockets arrive at midnight and play one daily to the end, with standings on."""

import asyncio
import gc
import json
import random
import time

from benchmarks.load.crowd import games_missing_actions
from benchmarks.load.lines import different_wins
from benchmarks.load.racing import Racer, Tally
from benchmarks.load.service import CpuMeter, Service
from benchmarks.load.wire import Guest, new_guests

ARRIVALS_PER_SECOND = 110
STEP_SECONDS = 2
GIVE_UP_SECONDS = 420


async def _race(guest: Guest, racer: Racer, tally: Tally, delay: float) -> None:
    await asyncio.sleep(delay)
    set_out = time.monotonic()
    game = await guest.request("POST", "/games", mode="daily")
    racer.game_id = game["id"]
    tally.boards.add(json.dumps(game["board"]))
    async with guest.socket(f"/games/{game['id']}") as socket:
        await socket.recv()
        tally.seatings.append((set_out, time.monotonic() - set_out))
        await racer.race(socket, tally)


async def measure(service: Service, players: int) -> None:
    random.seed(1)
    scout, *guests = await new_guests(service.ports, players + 1)
    wins = different_wins(await scout.request("POST", "/games", mode="daily"), players)
    gc.disable()  # The generator's own pauses would be charged to the service.
    tally, meter = Tally(), CpuMeter(service)
    racers = [Racer(number, line, STEP_SECONDS) for number, line in enumerate(wins)]
    racing = asyncio.gather(
        *(
            _race(guest, racers[n], tally, n / ARRIVALS_PER_SECOND)
            for n, guest in enumerate(guests)
        ),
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
    print(f"  {len(tally.seatings)} seated in {tally.last_seated_at - tally.began:.1f} s", end="; ")
    print(f"deals: {len(tally.boards)}; errors: {len(errors)} {errors[:1] or ''}")
    tally.report()
    print(f"  games with an action missing: {await games_missing_actions(service, racers)}")
    print(f"  {usage}; {megabytes:.0f} MB")

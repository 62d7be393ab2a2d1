"""The server's CPU for each kind of visitor, at a pace that either release keeps up with."""

import asyncio
import json
import time

from benchmarks.load.crowd import ONE_IN, visitors, watch
from benchmarks.load.lines import different_wins
from benchmarks.load.service import Service
from benchmarks.load.site import survey
from benchmarks.load.visits import Visitor
from benchmarks.load.wire import new_guests
from tests.support.winning import plausible_seconds

ARRIVALS = 60
WATCHERS = 40
SETTLE_SECONDS = 5
WATCH_SECONDS = 15
IDLE_CORES = 0.1
MOST_SECONDS_TO_IDLE = 60


async def measure(service: Service) -> dict[str, float]:
    """Milliseconds for each arrival, and for each watcher's minute."""
    site = await survey(service.ports[0])
    returning = await visitors(site, service.ports, ARRIVALS, new_every=0)
    new = await visitors(site, service.ports, ARRIVALS, new_every=1)
    await _arriving(service, await visitors(site, service.ports, 10, ONE_IN))  # Warms it up.
    costs = {
        "a returning arrival": await _arriving(service, returning),
        "a first visit": await _arriving(service, new),
    }
    watchers = await visitors(site, service.ports, WATCHERS, ONE_IN)
    return costs | {"a watcher's minute": await _watching(service, watchers)}


async def _idle(service: Service) -> None:
    """A new server first stocks its pool of deals, and that is no visitor's cost."""
    for _ in range(MOST_SECONDS_TO_IDLE):
        before = service.cpu_seconds()
        await asyncio.sleep(1)
        if service.cpu_seconds() - before < IDLE_CORES:
            return
    raise TimeoutError("The server stayed busy with nobody there.")


async def _arriving(service: Service, arrivals: list[Visitor]) -> float:
    await _idle(service)
    before = service.cpu_seconds()
    for visitor in arrivals:
        async with visitor.seated() as (_, socket):
            # A socket answers in order, so by the pong it has done all that it was asked.
            await asyncio.sleep(0)
            await socket.send(json.dumps({"type": "ping"}))
            while json.loads(await socket.recv())["type"] != "pong":
                pass
        visitor.browser.hang_up()
    return 1000 * (service.cpu_seconds() - before) / len(arrivals)


async def _watching(service: Service, watchers: list[Visitor]) -> float:
    """The same stream of wins without them and with them. Their arrival is left out."""
    count = 2 * WATCH_SECONDS + SETTLE_SECONDS
    guests = await new_guests(service.ports, count)
    games = [await guest.request("POST", "/games", mode="daily") for guest in guests]
    began = time.monotonic()
    wins = different_wins(games[0], count)
    await asyncio.sleep(began + max(map(plausible_seconds, wins)) - time.monotonic())

    async def win_each_second() -> None:
        async with asyncio.TaskGroup() as tasks:
            for guest, game, line in zip(guests, games, wins, strict=True):
                path = f"/games/{game['id']}/actions"
                tasks.create_task(guest.request("POST", path, seq=1, actions=line))
                await asyncio.sleep(1)

    async def cpu_seconds_watched() -> float:
        before = service.cpu_seconds()
        await asyncio.sleep(WATCH_SECONDS)
        return service.cpu_seconds() - before

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(win_each_second())
        alone = await cpu_seconds_watched()
        watching = [
            tasks.create_task(watch(watcher, number, delay=number / len(watchers)))
            for number, watcher in enumerate(watchers)
        ]
        await asyncio.sleep(SETTLE_SECONDS)
        watched = await cpu_seconds_watched()
        for task in watching:
            task.cancel()
    return 1000 * (watched - alone) / len(watchers) * 60 / WATCH_SECONDS

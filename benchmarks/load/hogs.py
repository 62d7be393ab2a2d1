"""What one user, within the limits, does to everyone else."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import cycle, islice

from benchmarks.load.crowd import visitors
from benchmarks.load.racing import Racer, Tally
from benchmarks.load.service import Service, spread
from benchmarks.load.site import HOME, survey
from benchmarks.load.wire import Guest, new_guests

SECONDS = 5
PLAYERS = 10
PAGES_IN_FLIGHT = 16
HINTS_IN_FLIGHT = 9
HINTS = 15
# Its hint searches for as long as a hint may, and finds nothing, so it is never used up.
HARD_DEAL = {"deal": 94717719}


async def measure(service: Service) -> None:
    guests = await new_guests(service.ports[:1], PLAYERS + HINTS + 1)
    hog, players, askers = guests[0], guests[1 : PLAYERS + 1], guests[PLAYERS + 1 :]
    site = await survey(service.ports[0])
    nobody, somebody = reversed(await visitors(site, service.ports[:1], 2, new_every=2))
    print(f"  acknowledgement, undisturbed: {await _acks(players)}")
    for name, visitor in {"nobody": nobody, "a player": somebody}.items():
        page = partial(visitor.browser.get, HOME)
        async with _in_flight(PAGES_IN_FLIGHT, page):
            print(
                f"  with {PAGES_IN_FLIGHT} home pages in flight for {name}: {await _acks(players)}"
            )

    hard = await hog.request("POST", "/games", mode="practice", **HARD_DEAL)
    slow_hint = partial(hog.request, "POST", f"/games/{hard['id']}/hint", seq=1)
    began = time.monotonic()
    await slow_hint()
    print(f"  one slow hint: {1000 * (time.monotonic() - began):.0f} ms")
    async with _in_flight(HINTS_IN_FLIGHT, slow_hint):
        print(f"  others' hints, with {HINTS_IN_FLIGHT} of those in flight: {await _hints(askers)}")


@asynccontextmanager
async def _in_flight(count: int, ask: Callable[[], Awaitable[object]]) -> AsyncIterator[None]:
    async def keep_asking() -> None:
        while True:
            try:
                await ask()
            except RuntimeError:
                await asyncio.sleep(0.1)

    tasks = [asyncio.create_task(keep_asking()) for _ in range(count)]
    await asyncio.sleep(0.5)
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()


async def _acks(players: list[Guest]) -> str:
    tally = Tally()

    async def play(guest: Guest) -> None:
        game = await guest.request("POST", "/games", mode="practice", deal=1)
        racer = Racer(1, islice(cycle(["t1-c1", "undo"]), 2 * SECONDS), 0.5, wins=False)
        async with guest.socket(f"/games/{game['id']}") as socket:
            await racer.race(socket, tally)

    await asyncio.gather(*map(play, players))
    return spread([delay for _, delay in tally.acks])


async def _hints(askers: list[Guest]) -> str:
    delays = []
    for guest in askers:
        game = await guest.request("POST", "/games", mode="practice", deal=1)
        began = time.monotonic()
        with suppress(RuntimeError):
            await guest.request("POST", f"/games/{game['id']}/hint", seq=1)
            delays.append(time.monotonic() - began)
    return f"{len(askers) - len(delays)} of {len(askers)} failed; {spread(delays)}"

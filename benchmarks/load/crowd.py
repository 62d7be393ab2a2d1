"""The headline: browsers arrive over 20 s to play one daily, while others watch the boards."""

import asyncio
import gc
import json
import random
import time
from collections import Counter
from collections.abc import Iterator
from itertools import chain, cycle, takewhile

from benchmarks.load.browser import Browser
from benchmarks.load.lines import different_wins
from benchmarks.load.racing import Racer, Tally
from benchmarks.load.service import CpuMeter, Service, spread
from benchmarks.load.site import BOARD, HOME, Site, survey
from benchmarks.load.visits import Visitor
from benchmarks.load.wire import new_guests

ARRIVAL_SECONDS = 20
STEP_SECONDS = 1
WINNERS_STEP_SECONDS = 0.5
# One in five is here for the first time, and another one in five wins.
ONE_IN = 5
# Those who do not win play on until this long after the last player has been seated.
LATER_SECONDS = 25
GIVE_UP_SECONDS = 150


async def visitors(site: Site, ports: list[int], count: int, new_every: int) -> list[Visitor]:
    made = [Visitor(site, ports[number % len(ports)]) for number in range(count)]
    for number, visitor in enumerate(made, start=1):
        if not new_every or number % new_every:
            await visitor.have_been_here()
    return made


async def play(visitor: Visitor, racer: Racer, tally: Tally, delay: float) -> None:
    await asyncio.sleep(delay)
    set_out = time.monotonic()
    async with visitor.seated() as (game, socket):
        tally.seatings.append((set_out, time.monotonic() - set_out))
        tally.boards.add(json.dumps(game["board"]))
        racer.game_id = game["id"]
        await racer.race(socket, tally)
        if racer.wins:
            await visitor.see_result(game, socket)


async def watch(visitor: Visitor, number: int, delay: float) -> None:
    await asyncio.sleep(delay)
    await visitor.watch(BOARD if number // 2 % 2 else HOME)


async def measure(service: Service, player_count: int) -> None:
    random.seed(1)
    site = await survey(service.ports[0])
    (scout,) = await new_guests(service.ports, 1)
    wins = different_wins(
        await scout.request("POST", "/games", mode="daily"), player_count // ONE_IN + 1
    )
    players = await visitors(site, service.ports, player_count, ONE_IN)
    watchers = await visitors(site, service.ports, player_count // 2, ONE_IN)
    gc.disable()  # The generator's own pauses would be charged to the service.
    tally, meter, stop = Tally(), CpuMeter(service), asyncio.Event()

    def racer(number: int) -> Racer:
        line = wins[number // ONE_IN]
        if number % ONE_IN == 1:
            return Racer(number, line, WINNERS_STEP_SECONDS)
        dithering: Iterator[str] = chain(line[:-1], cycle(["undo", line[-2]]))
        return Racer(number, takewhile(lambda _: not stop.is_set(), dithering), STEP_SECONDS, False)

    racers = list(map(racer, range(player_count)))
    playing = [
        asyncio.create_task(play(player, racers[n], tally, ARRIVAL_SECONDS * n / len(players)))
        for n, player in enumerate(players)
    ]
    watching = [
        asyncio.create_task(watch(watcher, n, ARRIVAL_SECONDS * n / len(watchers)))
        for n, watcher in enumerate(watchers)
    ]
    while time.monotonic() < tally.began + GIVE_UP_SECONDS and not stop.is_set():
        await asyncio.sleep(1)
        is_seated = all(
            each.game_id or task.done() for each, task in zip(racers, playing, strict=True)
        )
        have_won = all(task.done() for each, task in zip(racers, playing, strict=True) if each.wins)
        if is_seated and have_won and time.monotonic() > tally.last_seated_at + LATER_SECONDS:
            stop.set()
    stop.set()
    usage = f"{meter}; {await asyncio.to_thread(service.megabytes):.0f} MB"
    await asyncio.wait(playing, timeout=10)
    errors = Counter(
        repr(task.exception())[:120]
        for task in playing + watching
        if task.done() and task.exception()
    )
    for task in playing + watching:
        task.cancel()
    await asyncio.wait(playing + watching)
    gc.enable()

    refused = [sum(bool(v.browser.refusals) for v in group) for group in (players, watchers)]
    print(
        f"  {len(tally.seatings)} of {player_count} seated, with {len(watchers)} watchers", end=""
    )
    print(f"; deals: {len(tally.boards)}; errors: {errors.total()} {errors.most_common(2) or ''}")
    print(f"  seated after: {spread([wait for _, wait in tally.seatings])}")
    print(f"  told to wait: {refused[0]} players, {refused[1]} watchers", end="; ")
    print(f"overtaken by someone who came this much later: {spread(_overtaking(tally))}")
    tally.report()
    print(f"  games with an action missing: {await games_missing_actions(service, racers)}")
    print(f"  {usage}")


def _overtaking(tally: Tally) -> list[float]:
    """For each player, how much later the latest set out of those who were seated before them."""
    latest, gaps = 0.0, []
    for set_out, _ in tally.seatings:
        latest = max(latest, set_out)
        gaps.append(latest - set_out)
    return gaps


async def games_missing_actions(service: Service, racers: list[Racer]) -> int:
    missing = 0
    for racer in racers:
        if racer.game_id:
            # Each by another browser, since one may make only so many requests.
            browser = Browser(service.ports[0])
            game = json.loads((await browser.get(f"/api/v1/games/{racer.game_id}")).text)
            missing += game["seq"] != racer.sent
            browser.hang_up()
    return missing

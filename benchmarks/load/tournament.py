"""Browsers arrive over 20 s to play a tournament's three deals, while others watch its page."""

import asyncio
import gc
import json
import random
import time
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import chain, cycle

from benchmarks.load.browser import Browser
from benchmarks.load.crowd import (
    ARRIVAL_SECONDS,
    ONE_IN,
    STEP_SECONDS,
    WINNERS_STEP_SECONDS,
    visitors,
)
from benchmarks.load.entrants import Entrant, Event, follow_standings
from benchmarks.load.lines import different_wins
from benchmarks.load.service import CpuMeter, Service, spread
from benchmarks.load.site import TABLE, files_of, survey, with_imports
from benchmarks.load.wire import Guest, new_guests

DEALS = 3
# And one more for each thousand entrants, who may have to wait for a seat.
LEAST_MINUTES = 2
# Those who do not win give up after this many actions. Half of them play the last deal to the end.
GIVE_UP_AFTER = 20
ENTRANTS_PER_WATCHER = 10
PATIENCE_SECONDS = 20


async def measure(service: Service, count: int) -> None:
    random.seed(1)
    site, (scout,) = await survey(service.ports[0]), await new_guests(service.ports, 1)
    players = await visitors(site, service.ports, count, ONE_IN)
    watchers = await visitors(site, service.ports, count // ENTRANTS_PER_WATCHER + 1, ONE_IN)
    minutes = LEAST_MINUTES + count // 1000
    made = await scout.request(
        "POST", "/tournaments", name="Load", access="open", deals=DEALS, minutes=minutes
    )
    page, browser = f"/tournaments/{made['id']}", Browser(service.ports[0])
    site.files[page] = await files_of(page, browser)
    scripts = next(path for path in site.files[TABLE] if path.endswith("/js/pages/table.js"))
    at_table = scripts.replace("pages/table.js", "tournaments/at-table.js")
    left = datetime.fromisoformat(made["ends_at"]) - datetime.now(UTC)
    ends_at = time.monotonic() + left.total_seconds()
    wins = [await _scouted(scout, page, count // ONE_IN + 1) for _ in range(DEALS)]
    event = Event(page, ends_at, await with_imports([at_table], browser))

    async def enter(number: int) -> None:
        await asyncio.sleep(ARRIVAL_SECONDS * number / count)
        is_winner = number % ONE_IN == 1
        lines = [each[number // ONE_IN] for each in wins]
        pace = WINNERS_STEP_SECONDS if is_winner else STEP_SECONDS
        entrant = Entrant(players[number], event, pace)
        await entrant.take_part([*lines] if is_winner else _losing(lines, number % 2 == 0))

    gc.disable()  # The generator's own pauses would be charged to the service.
    meter = CpuMeter(service)
    work = [
        *map(enter, range(count)),
        *(follow_standings(each, event, observes=not n) for n, each in enumerate(watchers)),
    ]
    tasks = list(map(asyncio.create_task, work))
    done, stuck = await asyncio.wait(tasks, timeout=ends_at + PATIENCE_SECONDS - time.monotonic())
    usage = f"{meter}; {await asyncio.to_thread(service.megabytes):.0f} MB"
    errors = Counter(repr(task.exception())[:160] for task in done if task.exception())
    for task in stuck:
        task.cancel()
    gc.enable()

    tally = event.tally
    print(f"  {len(tally.seatings)} of {count} seated, with {len(watchers)} watchers", end="; ")
    print(f"games: {len(event.acknowledged)}; different deals: {len(event.deals)} of {DEALS}")
    print(f"  errors: {errors.total()} {errors.most_common(2) or ''}; never finished: {len(stuck)}")
    print(f"  seated after: {spread([wait for _, wait in tally.seatings])}", end="; ")
    print(f"the last at {tally.last_seated_at - tally.began:.1f} s")
    print(f"  told to wait: {sum(bool(each.browser.refusals) for each in players)} entrants")
    print(f"  next deal: {spread(event.next_deal_delays)}")
    print(f"  move to ack:{tally.by_stage(tally.acks)}")
    print(f"  winning move to own place:{tally.by_stage(tally.standings)}")
    print(f"  winning move to a watcher's standings: {spread(event.leader_delays)}")
    print(f"  end to final standings ({len(event.final_delays)}): {spread(event.final_delays)}")
    print(f"  wins: {len(event.wins)} made, {await _wins_counted(browser, page)} counted", end="; ")
    print(f"flagged: {tally.flagged}; games with an action missing: {await _missing(scout, event)}")
    print(f"  {usage}")


async def _scouted(scout: Guest, page: str, count: int) -> list[list[str]]:
    """The next deal's winning lines. So the deals are drawn before the crowd comes."""
    game = await scout.request("POST", f"{page}/next")
    await scout.request("POST", f"/games/{game['id']}/actions", seq=1, actions=["resign"])
    return different_wins(game, count)


def _losing(wins: list[list[str]], stays_to_the_end: bool) -> list[Iterable[str]]:
    lines: list[Iterable[str]] = [[*win[:-1][:GIVE_UP_AFTER], "resign"] for win in wins]
    if stays_to_the_end:
        lines[-1] = chain(wins[-1][:-1], cycle(["undo", wins[-1][-2]]))
    return lines


async def _wins_counted(browser: Browser, page: str) -> int:
    browser.hang_up()
    wins, address = 0, f"/api/v1{page}/standings?limit=200"
    while address:
        standings = json.loads((await browser.get(address[address.index("/api") :])).text)
        wins, address = wins + sum(row["wins"] for row in standings["results"]), standings["next"]
    return wins


async def _missing(scout: Guest, event: Event) -> int:
    """Of every tenth game. The end adds a `timeout` to those that it finds open."""
    missing = 0
    for game_id, seq in list(event.acknowledged.items())[::10]:
        actions = (await scout.request("GET", f"/games/{game_id}"))["actions"]
        missing += len(actions) - actions.count("timeout") != seq
    return missing

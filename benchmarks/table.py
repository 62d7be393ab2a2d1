"""How soon the table draws a move with the CPU slowed 4 times.

python -m benchmarks.table [--variant V] [--games N]
"""

import argparse
import json
import os
import statistics
import tempfile
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import django

SLOWDOWN = 4
TARGET_MS = 50
# Four moves a second is as fast as anyone plays. A press lasts only an instant.
MOVE_MS = 250

_DESKTOP = {"viewport": {"width": 1366, "height": 768}}


def release_times(trace: list[dict[str, Any]]) -> list[float]:
    """For each `pointerup`, the milliseconds from the input until its frame was presented.

    This is Chromium's Event Timing, of which INP is made. A page can read it only in steps of 8 ms.
    """

    def moments(name: str, phase: str = "n") -> list[int]:
        return sorted(
            event["ts"] for event in trace if (event["name"], event["ph"]) == (name, phase)
        )

    inputs, frames = moments("EventCreation"), moments("EventsInAnimationFrame", "e")
    presented = moments("EventPresentation")
    handled = sorted(
        event["ts"]
        for event in trace
        if event["args"].get("event_timing", {}).get("type") == "POINTER_UP_EVENT"
    )
    times = []
    for moment in handled:
        frame = frames[bisect_left(frames, moment)]
        began = inputs[bisect_left(inputs, moment) - 1]
        times.append((presented[bisect_left(presented, frame)] - began) / 1000)
    return times


def time_moves(page: Any, moves: Iterable[list[Callable[[], None]]]) -> list[float]:
    """Makes each move's gestures, and returns the milliseconds that its last one took."""
    browser, gestures_made, last_gestures = page.context.browser, 0, []
    browser.start_tracing(page=page, categories=["latency"])
    for gestures in moves:
        for gesture in gestures:
            gesture()
            page.wait_for_timeout(MOVE_MS / len(gestures))
        gestures_made += len(gestures)
        last_gestures.append(gestures_made - 1)
    page.wait_for_timeout(2 * MOVE_MS)
    times = release_times(json.loads(browser.stop_tracing())["traceEvents"])
    assert len(times) == gestures_made, f"{len(times)} of {gestures_made} were timed"
    return [times[index] for index in last_gestures]


def time_game(table: Any, steps: list[str], by: str) -> tuple[list[float], list[float]]:
    """Times each move, and as a baseline a click that only adds a dot to the page's heading."""
    page = table.page
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    moves = [step.split()[0] for step in steps]
    played = time_moves(page, (table.gestures(move, by) for move in moves))
    assert table.game_at(len(moves))["actions"] == moves
    heading = page.locator("h1").bounding_box()
    page.evaluate("addEventListener('pointerup', () => document.querySelector('h1').prepend('.'))")
    return played, time_moves(page, [[partial(page.mouse.click, heading["x"], heading["y"])]] * 20)


def p95(samples: list[float]) -> float:
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def measure(visit: Any, query: str, games: int) -> bool:
    from tests.browser.table import PHONE, Table
    from tests.support.winning import winning_steps

    met = True
    all_moves = []
    for name, device, by in (
        ("desktop, click", _DESKTOP, "click"),
        ("desktop, drag", _DESKTOP, "drag"),
        ("phone, tap", PHONE | {"device_scale_factor": 2}, "tap"),
    ):
        moves, baseline = [], []
        for deal in range(1, games + 1):
            table = Table.open(visit(**device), f"/deal/{deal}?{query}", reducedMotion=False)
            played, clicked = time_game(table, winning_steps(table.game()), by)
            table.page.close()
            moves += played
            baseline += clicked
        print(
            f"{name}: {len(moves)} moves, median {statistics.median(moves):.0f} ms, "
            f"p95 {p95(moves):.0f} ms (target {TARGET_MS}); baseline p95 {p95(baseline):.0f} ms"
        )
        met &= p95(moves) <= TARGET_MS
        all_moves += moves
    print(f"All {len(all_moves)} moves: p95 {p95(all_moves):.0f} ms")
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", default="freecell")
    parser.add_argument("--games", type=int, default=2, help="for each kind of input")
    options = parser.parse_args()

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.support.browser import Visitors, chromium
    from tests.support.servers import embedded_server

    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_server(folder) as server,
        chromium() as browser,
    ):
        met = measure(Visitors(browser, server.url), f"variant={options.variant}", options.games)
    raise SystemExit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()

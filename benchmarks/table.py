"""How soon the table draws a move with the CPU slowed 4 times, and how much it downloads.

python -m benchmarks.table [--variant V] [--games N]
"""

import argparse
import os
import statistics
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypedDict

import django

SLOWDOWN = 4
TARGET_MS = 50
TARGET_KB = 150
# Four moves a second is as fast as anyone plays. A press lasts only an instant.
MOVE_MS = 250

# `drawn` runs from the input's own timestamp to the end of the first frame after it: an urgent task
# posted in an animation frame runs once that frame's style, layout, paint and commit are done.
# `shown` is the browser's Event Timing, which runs on to the screen, in steps of 8 ms from 16.
_STOPWATCH = """() => {
  window.timings = [];
  const shown = new Map();
  new PerformanceObserver((list) => {
    for (const { name, startTime, duration } of list.getEntries()) {
      if (name === "pointerup") shown.set(startTime, duration);
    }
  }).observe({ type: "event", durationThreshold: 16 });
  let hasMoved = false;
  const board = document.querySelector(".board");
  const cards = new MutationObserver(() => (hasMoved = true));
  cards.observe(board, { subtree: true, attributeFilter: ["data-pile"] });
  addEventListener("pointerup", ({ timeStamp }) => {
    const moved = hasMoved;
    hasMoved = false;
    const stop = () => timings.push({ moved, timeStamp, drawn: performance.now() - timeStamp });
    requestAnimationFrame(() => scheduler.postTask(stop, { priority: "user-blocking" }));
  });
  window.takeTimings = () =>
    timings.splice(0).map((timing) => ({ ...timing, shown: shown.get(timing.timeStamp) ?? 16 }));
}"""

_TRANSFERRED = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .map((entry) => entry.transferSize)"""

_DESKTOP = {"viewport": {"width": 1366, "height": 768}}


class Timing(TypedDict):
    moved: bool
    drawn: float
    shown: float


def time_game(table: Any, steps: list[str], by: str) -> tuple[list[Timing], list[Timing]]:
    """Times each move, and as a baseline a click on the page's heading, which changes nothing."""
    page = table.page
    page.evaluate(_STOPWATCH)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})

    def timed(moves: Iterable[list[Callable[[], None]]]) -> list[Timing]:
        for gestures in moves:
            for gesture in gestures:
                gesture()
                page.wait_for_timeout(MOVE_MS / len(gestures))
        page.wait_for_timeout(2 * MOVE_MS)
        return page.evaluate("takeTimings()")

    played = timed(table.gestures(step.split()[0], by) for step in steps)
    moves = [timing for timing in played if timing["moved"]]
    assert len(moves) == len(steps), f"{len(moves)} of {len(steps)} moves were timed"

    heading = page.locator("h1").bounding_box()
    return moves, timed([[partial(page.mouse.click, heading["x"] + 2, heading["y"] + 2)] * 2] * 10)


def p95(samples: list[float]) -> float:
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def measure(visit: Any, query: str, games: int) -> bool:
    from tests.browser.table import PHONE, Table
    from tests.support.winning import winning_steps

    page = Table.open(visit(), f"/play?mode=solo&{query}").page
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate(_TRANSFERRED)
    page.close()
    kilobytes = sum(sizes) / 1000
    print(f"First visit: {kilobytes:.0f} kB in {len(sizes)} requests (target {TARGET_KB})")
    met = kilobytes < TARGET_KB

    for name, device, by in (
        ("desktop, click", _DESKTOP, "click"),
        ("desktop, drag", _DESKTOP, "drag"),
        ("phone, tap", PHONE | {"device_scale_factor": 2}, "tap"),
    ):
        moves, idle = [], []
        for deal in range(1, games + 1):
            table = Table.open(visit(**device), f"/deal/{deal}?{query}", reducedMotion=False)
            played, clicked = time_game(table, winning_steps(table.game()), by)
            table.page.close()
            moves += played
            idle += clicked
        drawn = [timing["drawn"] for timing in moves]
        print(
            f"{name}: {len(moves)} moves, median {statistics.median(drawn):.0f} ms, "
            f"p95 {p95(drawn):.0f} ms (target {TARGET_MS}); "
            f"an idle click's p95 {p95([timing['drawn'] for timing in idle]):.0f} ms; "
            f"on the screen, p95 {p95([timing['shown'] for timing in moves]):.0f} ms"
        )
        met &= p95(drawn) <= TARGET_MS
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

"""How soon the table draws a move with the CPU slowed 4 times, and how much it downloads.

python -m benchmarks.table [--variant V] [--games N]
"""

import argparse
import os
import statistics
import tempfile
from typing import Any

import django

SLOWDOWN = 4
TARGET_MS = 50
TARGET_KB = 150
# Four gestures a second is as fast as anyone plays, and leaves cards in flight.
PAUSE_MS = 250

# From the input's own timestamp to the end of the first frame after it: a message posted in an
# animation frame is handled once that frame's style, layout and paint are done.
_STOPWATCH = """() => {
  window.timings = { moves: [], others: [] };
  const cards = [...document.querySelectorAll(".board .card")];
  const position = () => cards.map((card) => card.dataset.pile).join();
  let before;
  addEventListener("pointerdown", () => (before = position()), { capture: true });
  addEventListener("pointerup", ({ timeStamp }) => {
    const kind = position() === before ? "others" : "moves";
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => timings[kind].push(performance.now() - timeStamp);
      port2.postMessage(null);
    });
  });
}"""

_TRANSFERRED = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .map((entry) => entry.transferSize)"""

_DESKTOP = {"viewport": {"width": 1366, "height": 768}}


def time_game(table: Any, steps: list[str], by: str) -> dict[str, list[float]]:
    """Times each move, and as a baseline a click on the page's heading, which changes nothing."""
    page = table.page
    page.evaluate(_STOPWATCH)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    heading = page.locator("h1").bounding_box()
    moves = [step.split()[0] for step in steps]
    for move in moves:
        page.wait_for_timeout(PAUSE_MS)
        table.move(move, by)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 250)))")
    timed = page.evaluate("timings.moves.splice(0)")
    assert len(timed) == len(moves), f"{len(timed)} of {len(moves)} moves were timed"

    page.evaluate("timings.others = []")
    for _ in range(20):
        page.mouse.click(heading["x"] + 2, heading["y"] + 2)
        page.wait_for_timeout(PAUSE_MS / 2)
    return {"moves": timed, "idle": page.evaluate("timings.others")}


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
            timings = time_game(table, winning_steps(table.game()), by)
            table.page.close()
            moves += timings["moves"]
            idle += timings["idle"]
        print(
            f"{name}: {len(moves)} moves, median {statistics.median(moves):.0f} ms, "
            f"p95 {p95(moves):.0f} ms (target {TARGET_MS}); an idle click's p95 {p95(idle):.0f} ms"
        )
        met &= p95(moves) <= TARGET_MS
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

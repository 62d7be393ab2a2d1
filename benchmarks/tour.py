"""Times the tour of a player who has played all 32,000 deals: python -m benchmarks.tour"""

import gzip
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from tests.browser.table import post
from tests.support.browser import chromium
from tests.support.servers import embedded_server

RUNS = 11
# Every deal has a game, of which one in ten is lost, at random. A quarter have a second.
SEED = """
from random import Random
from django.utils import timezone
from accounts.models import User
from game.learning.tour.models import LAST_TOUR_DEAL
from game.learning.tour.recording import note_again
from game.play.models import Deal, Game
player, now, luck = User.objects.get(), timezone.now(), Random(1)
deals = Deal.objects.bulk_create(
    Deal(rules_key="medium", number=number, analysed=True)
    for number in range(1, LAST_TOUR_DEAL + 1)
)
games = []
for deal in deals + luck.sample(deals, LAST_TOUR_DEAL // 4):
    game = Game(player=player, deal=deal, terms_key="practice", status="lost")
    game.started_at, game.active_at, game.moves = now, now, luck.randint(70, 140)
    if luck.random() < 0.9:
        game.status, game.stars = "won", luck.randint(1, 3)
        game.time_ms = luck.randint(60_000, 600_000)
    games.append(game)
for first in range(0, len(games), 4000):
    note_again([game.pk for game in Game.objects.bulk_create(games[first : first + 4000])])
"""
TURN = """async (tile) => {
  const began = performance.now();
  document.querySelectorAll("#thousands button")[tile].click();
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return performance.now() - began;
}"""


def median_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return median(times)


def open_afresh(page: Page) -> None:
    """With no copy of the map in the browser."""
    page.evaluate("localStorage.clear()")
    page.goto("/tour", wait_until="commit")
    page.wait_for_function("document.querySelector('#deals [data-mark=w]')")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_server(Path(folder)) as server,
        chromium() as browser,
    ):
        page = browser.new_page(base_url=server.url, service_workers="block", bypass_csp=True)
        post(page, "/auth/session")
        server.shell(SEED)
        answer = page.request.get("/api/v1/tour")
        print(f"Deals won: {answer.json()['won']:,}; lost: {answer.json()['lost']:,}")
        size = len(gzip.compress(answer.body())) / 1000
        taken = median_ms(lambda: page.request.get("/api/v1/tour"))
        print(f"GET /tour: {taken:.0f} ms, {size:.1f} kB")
        page.goto("/tour")
        print(f"Opening the page: {median_ms(lambda: open_afresh(page)):.0f} ms")
        turns = [page.evaluate(TURN, tile) for tile in range(RUNS)]
        print(f"Turning to other deals: {median(turns):.0f} ms")


if __name__ == "__main__":
    main()

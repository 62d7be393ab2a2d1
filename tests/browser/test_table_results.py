from playwright.sync_api import expect

from tests.browser.table import Table, post
from tests.support.processes import eventually
from tests.support.servers import embedded_server
from tests.support.winning import winning_steps

# Makes the verified wins so far slow ones, which a test has no time to play.
SLOW_DOWN = """
from datetime import timedelta
from django.core.management import call_command
from django.db.models import F
from game.play.models import Game, LogEntry
Game.objects.update(started_at=F("started_at") - timedelta(seconds=100))
LogEntry.objects.update(at_ms=F("at_ms") + 100_000)
call_command("rebuild_leaderboards")
"""


def test_a_solo_shows_its_pace_and_then_its_new_bests(browser, tmp_path):
    with embedded_server(tmp_path, FREECELL_LEAST_MS_PER_MOVE="0") as server:
        page = browser.new_page(base_url=server.url, service_workers="block")
        post(page, "/auth/session")
        for _ in range(5):
            game = post(page, "/games", mode="solo", difficulty="easy")
            post(page, f"/games/{game['id']}/actions", seq=1, actions=winning_steps(game))
        eventually(
            lambda: page.request.get("/api/v1/leaderboards/averages?difficulty=easy").json()["me"]
        )
        server.shell(SLOW_DOWN)

        table = Table.open(page, "/play?mode=solo&difficulty=easy", pace=True)
        expect(page.locator("#pace dd").last).to_contain_text("1:40.")
        table.play_at_once(winning_steps(table.game()))
        table.expect_win()
        expect(page.locator("#pace .ahead")).to_have_count(4)
        for _ in ("as it ends", "after a reload"):
            expect(page.locator("#outcome-bests")).to_contain_text("New best time, by 1:")
            expect(page.locator("#outcome-average")).to_contain_text("1:40.")
            expect(page.locator("#outcome-need")).to_contain_text("best of 1:40.")
            expect(page.locator("#outcome-board")).to_have_text("of 1 by average")
            page.reload()
        page.locator("#board-link").click()
        expect(page.locator("#ranking .me .rank")).to_have_text("1")
        page.context.close()

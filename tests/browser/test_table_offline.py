"""After one visit, the table works with no network."""

import json

from playwright.sync_api import expect

from frontend.packs import STATIC
from game.engine.deals import deal_board
from game.engine.variants import RULE_SETS
from tests.browser.table import Table, stored
from tests.support.browser import Visitors
from tests.support.processes import eventually
from tests.support.servers import embedded_server
from tests.support.winning import winning_steps

DEALS = json.loads((STATIC / "js/offline/deals.json").read_text())

RELEASE_SETTINGS = """
from config.settings import *
RELEASE = "{name}"
STATIC_URL = "/static/{name}/"
"""


def installed(visit):
    table = Table.open(visit(service_workers="allow"), "/deal/1")
    table.wait_until_installed()
    return table


def deal_number(table):
    return int(table.page.locator("#deal-name").text_content().split("#")[1])


def test_the_batch_has_deals_for_every_rule_set():
    assert DEALS.keys() == RULE_SETS.keys()
    assert all(len(set(numbers)) >= 24 for numbers in DEALS.values())
    assert 11982 not in DEALS["medium"]
    assert 169 not in DEALS["hard"]


def test_every_rule_set_is_dealt_and_hinted_offline(visit):
    table = installed(visit)
    page = table.page
    page.context.set_offline(True)
    page.goto("/")
    expect(page.locator("#connection")).to_have_text("Offline")

    for key, rules in RULE_SETS.items():
        before = page.locator("#deal-name").text_content()
        page.locator("#chooser").evaluate("dialog => dialog.showModal()")
        page.locator("#chooser-game").select_option(key)
        page.keyboard.press("Enter")
        expect(page.locator("#deal-name")).not_to_have_text(before)

        assert deal_number(table) in DEALS[key]
        assert table.piles()["t1"] == deal_board(deal_number(table), rules).to_json()["columns"][0]
        table.follow_hint()
    visit.expect_errors("ERR_INTERNET_DISCONNECTED")


def test_an_offline_win_is_submitted_once_and_a_new_release_takes_over(browser, tmp_path):
    settings = tmp_path / "release_settings.py"
    settings.write_text(RELEASE_SETTINGS.format(name="old"))
    own_settings = {"DJANGO_SETTINGS_MODULE": "release_settings", "PYTHONPATH": str(tmp_path)}
    with embedded_server(tmp_path, **own_settings) as server:
        visit = Visitors(browser, server.url)
        table = installed(visit)
        page = table.page
        server.kill()

        page.goto("/play?mode=solo&difficulty=easy")
        board = deal_board(deal_number(table.ready()), RULE_SETS["easy"])
        steps = winning_steps({"rules": {"key": "easy"}, "board": board.to_json()})
        table.tool("hint").click()
        table.play(steps[:10], by="keyboard")
        page.reload()
        table.ready().play_at_once(steps[10:])
        table.expect_win()
        expect(page.locator("#outcome-note")).to_contain_text("when you are back online")
        expect(page.locator("#best-moves")).to_contain_text(table.moves.text_content())

        # The first submission arrives, but its answer does not.
        page.route("**/submissions", lambda route: route.fetch() and route.abort(), times=1)
        settings.write_text(RELEASE_SETTINGS.format(name="newer"))
        server.start()
        with page.expect_event("requestfailed", lambda request: "submissions" in request.url):
            page.evaluate("dispatchEvent(new Event('online'))")
        page.goto("/play?choose=1")

        eventually(lambda: stored(page, "wins") == {})
        name = page.request.get("/api/v1/me").json()["username"]

        def stars_of_wins():
            games = page.request.get(f"/api/v1/players/{name}/games").json()["results"]
            statuses = [game["status"] for game in games]
            return "verifying" not in statuses and [g["stars"] for g in games if g["stars"]]

        assert eventually(stars_of_wins) == [2]

        eventually(lambda: page.evaluate("caches.keys()") == ["freecell:newer"])
        server.kill()
        page.goto("/")
        table.ready()
        assert "/static/newer/" in page.locator("script[src$='pages/table.js']").get_attribute(
            "src"
        )
        visit.close()
    visit.expect_errors("ERR_CONNECTION", "ERR_FAILED", "WebSocket")
    assert visit.errors == []


def test_the_site_is_installable(visit):
    page = installed(visit).page
    devtools = page.context.new_cdp_session(page)

    manifest = devtools.send("Page.getAppManifest")

    assert manifest["errors"] == []
    app = json.loads(manifest["data"])
    assert app["display"] == "standalone"
    assert [page.request.get(icon["src"]).ok for icon in app["icons"]] == [True, True]

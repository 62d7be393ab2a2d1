"""A veteran's evening on the tour, and a win streak from its first deal to its review."""

import re
import time
from random import Random

from playwright.sync_api import expect

from game.engine.board import Board
from game.engine.deals import deal_board
from game.engine.options import legal_moves
from game.engine.referee import apply_move
from game.engine.variants import MEDIUM
from tests.browser.table import PHONE, Table, post, stored
from tests.support.accessibility import serious_violations
from tests.support.browser import Visitors
from tests.support.processes import eventually
from tests.support.servers import embedded_server
from tests.support.winning import wait_until_plausible, winning_steps


def win(table, deal):
    board = deal_board(deal, MEDIUM).to_json()
    table.play_at_once(winning_steps({"rules": {"key": "medium"}, "board": board}))
    table.expect_win()


def moves_to_a_dead_end(game):
    """Careless play, until it has led to a position with no legal move."""
    luck = Random(1)
    for _ in range(5000):
        board, played = Board.from_json(game["board"]), []
        while len(played) < 15:
            moves = list(legal_moves(board, MEDIUM))
            if not moves:
                return played
            move = luck.choice(moves)
            board = apply_move(board, move, MEDIUM)
            played.append(str(move))
    raise AssertionError("No careless line gets stuck.")


def expect_deal(table, deal):
    expect(table.page.locator("#deal-name")).to_have_text(f"Practice · #{deal}")
    table.ready()


def test_a_veteran_tours_with_and_without_a_server(browser, tmp_path):
    with embedded_server(tmp_path) as server:
        visit = Visitors(browser, server.url)
        table = Table.open(visit(service_workers="allow", **PHONE), "/deal/32000")
        page = table.page
        page.keyboard.press("n")
        expect(table.note).to_have_text("This is the last deal of the tour.")
        page.locator("#way").get_by_role("link", name="The tour").click()
        for typed, told in (("32,001", "Give a deal number"), ("#11,980", "is at deal 11,980.")):
            page.get_by_label("Go on from deal").fill(typed)
            page.get_by_label("I won the earlier deals elsewhere").check()
            page.get_by_role("button", name="Move").click()
            expect(page.locator("#bookmark-form")).to_contain_text(told)
        expect(page.get_by_role("link", name="Deal 11982: impossible")).to_be_visible()
        assert serious_violations(page) == []

        page.get_by_role("link", name="Play deal 11,980").click()
        expect_deal(table, 11980)
        win(table, 11980)
        expect(page.locator("#outcome-way")).to_contain_text("1 deal won")
        assert serious_violations(page) == []
        page.keyboard.press("Enter")
        expect_deal(table, 11981)
        eventually(
            lambda: page.evaluate(
                "caches.match('/tour?stored=1', {ignoreVary: true}).then(Boolean)"
            )
        )
        waiting = post(page, "/games", mode="streak")
        server.kill()

        page.goto("/tour")
        expect(page.locator("#tour-note")).to_contain_text("cannot be reached")
        page.get_by_role("link", name="Play deal 11,981").click()
        expect_deal(table, 11981)
        table.move("t1-c1", by="keyboard")
        table.tool("deal").click()
        page.get_by_role("button", name="Leave it").click()
        expect_deal(table, 11983)
        win(table, 11983)
        table.outcome.get_by_role("button", name="Previous").click()
        expect_deal(table, 11981)
        expect(page.locator("#way")).to_contain_text("Lost before · 2 deals won")
        page.goto("/tour")
        expect(page.locator("#continue")).to_have_text("Play deal 11,984")
        expect(page.locator("#first-unwon")).to_have_text("First deal not won: 11,981")

        server.start()
        page.goto("/")

        def on_the_server():
            tour = page.request.get("/api/v1/tour").json()
            return tour["map"][11979:11984], tour["bookmark"]

        eventually(lambda: on_the_server() == ("wlxs.", 11984))
        assert (stored(page, "wins"), stored(page, "bookmarks")) == ({}, {})
        assert post(page, "/games", mode="streak")["id"] == waiting["id"]
        visit.close()
    visit.expect_errors("ERR_CONNECTION", "ERR_FAILED", "WebSocket")
    assert visit.errors == []


def test_199_wins_in_200_are_not_100_percent(visit):
    page = visit()
    marks = ("w" * 199 + "l").ljust(32_000, ".")
    page.route(
        "**/api/v1/tour?*",
        lambda route: route.fulfill(json={"map": marks, "start": 1, "bookmark": 200}),
    )
    page.goto("/tour")
    expect(page.locator("#tour-rate")).to_have_text("99%")
    page.get_by_role("link", name="Deal 200: lost, your bookmark").focus()
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("link", name="Deal 199: won")).to_be_focused()


def test_a_win_streak_waits_and_warns_before_it_ends(visit, server):
    table = Table.open(visit(), "/play?mode=streak")
    page, began, steps = table.page, time.monotonic(), winning_steps(table.game())
    # The next deal is a known one, since on some easy deals careless play never gets stuck.
    server.shell(
        "from game.play.models import Deal; Deal.objects.create(rules_key='medium', number=70001,"
        " verdict='winnable', pooled=True, shelf=1, grade=1)"
    )
    expect(page.locator("#time")).to_be_hidden()
    table.play_at_once(steps[:-1])
    wait_until_plausible(steps, began)
    table.play_at_once(steps[-1:])
    expect(page.locator("#outcome-way")).to_contain_text("1 win in a row")
    with table.new_game():
        table.outcome.get_by_role("button", name="Next deal").click()
    second = table.game_id

    page.goto("/win-streak")
    assert serious_violations(page) == []
    page.get_by_role("link", name="Carry on with game 2").click()
    assert table.ready().game_id == second
    expect(page.locator("#way")).to_contain_text("Win streak of 1")
    table.play_at_once(moves_to_a_dead_end(table.game()))
    expect(table.note).to_have_text("No moves are left. All you can do is give up.")
    give_up = page.locator("#way").get_by_role("button", name="Give up")
    for way in (lambda: page.keyboard.press("n"), table.tool("deal").click, give_up.click):
        way()
        expect(page.locator("#confirm-title")).to_have_text("End your win streak of 1?")
        page.get_by_role("button", name="Keep playing").click()
    page.get_by_role("button", name="More", exact=True).click()
    page.locator("#menu").get_by_role("button", name="Give up").click()
    page.get_by_role("button", name="Give up and end it").click()

    expect(page.locator("#outcome-way")).to_contain_text("Your win streak ends at 1")
    table.outcome.get_by_role("link", name="Review").click()
    expect(page).to_have_url(re.compile(f"/games/{second}/replay"))

"""Only a win that was played counts as one."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import best_moves, offline_table, win
from tests.browser.table import Table
from tests.engine.samples import STANDARD_SOLUTION, WINNING_MOVES


def won_as(page, **fields):
    """The table of a win, with these fields in all that the server says of it."""

    def relay(browser):
        def rewritten(text):
            frame = json.loads(text)
            if frame.get("game", {}).get("status") == "won":
                frame["game"] |= fields
            return json.dumps(frame)

        browser.connect_to_server().on_message(lambda text: browser.send(rewritten(text)))

    page.route_web_socket(re.compile("/ws/"), relay)
    table = Table.open(page, "/deal/1")
    table.play_at_once(WINNING_MOVES)
    return table


def test_a_paused_win_sets_fewest_moves_but_no_time(visit):
    table = offline_table(visit())
    for is_paused in (True, False):
        table.page.keyboard.press("p")
        expect(table.page.locator("#paused")).to_be_visible(visible=is_paused)

    moves = win(table)

    expect(table.page.locator("#best-moves")).to_have_text(f"{moves} moves")
    assert table.page.locator("#best-time").text_content() == "\N{EN DASH}"
    visit.expect_errors("ERR_FAILED")


def test_an_offline_win_that_was_carried_on_sets_no_best(visit):
    page = visit()
    page.clock.install()
    Table.open(page, "/deal/2", timeLimit=True)
    table = offline_table(page)
    table.play(WINNING_MOVES[:3], by="keyboard")
    page.clock.fast_forward("11:00")
    page.get_by_role("button", name="Carry on as practice").click()
    expect(table.outcome).to_be_hidden()

    win(table.ready(), played=3)

    assert "carried on from a position" in page.locator("#outcome-note").text_content()
    assert best_moves(page) == ""
    visit.expect_errors("ERR_FAILED")


@pytest.mark.parametrize("origin", ["carried", "submitted", "imported", "watched"])
def test_a_win_that_was_not_played_says_so_and_sets_no_best(visit, origin):
    page = visit()
    table = won_as(page, origin=origin, stars=None if origin == "watched" else 3)

    expect(page.locator("#outcome-note")).to_contain_text(re.compile("as played|only watched"))
    expect(table.outcome).to_be_visible()
    assert table.outcome.get_by_role("img").count() == (origin != "watched")
    assert best_moves(page) == ""
    visit.expect_errors("ERR_FAILED")


def test_a_ranked_win_with_no_trusted_time_shows_none(visit):
    page = won_as(visit(), mode="solo", time_ms=None).page

    expect(page.locator("#outcome-note")).to_contain_text("the win has no time")
    expect(page.locator("#outcome-time")).to_have_text("\N{EN DASH}")
    expect(page.locator("#time")).to_have_text("\N{EN DASH}")


@pytest.mark.parametrize("mine", [False, True])
def test_an_import_is_ones_own_only_if_one_says_so(visit, mine):
    page = visit("/import")
    page.locator("#import-text").fill(STANDARD_SOLUTION)
    page.locator("#import-deal").fill("1")
    if mine:
        page.get_by_label("I played this game myself").check()

    with page.expect_request("**/imports") as sent:
        page.get_by_role("button", name="Watch").click()

    assert sent.value.post_data_json["mine"] is mine

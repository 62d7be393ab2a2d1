import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import PHONE, Table, post, preset
from tests.engine.samples import STANDARD_SOLUTION
from tests.reviews.games import BLUNDER, BLUNDER_SEQ, SOUND_OPENING, THROWN
from tests.support.accessibility import serious_violations


def play(page, log):
    """A practice game of deal 1, as the page's visitor."""
    preset(page, reducedMotion=True, clicks="select", autoplay="off")
    post(page, "/auth/session")
    game = post(page, "/games", mode="practice", deal=1)
    post(page, f"/games/{game['id']}/actions", seq=1, actions=log)
    return f"/games/{game['id']}"


def expect_position(page, seq):
    expect(page.locator("#replay-scrubber")).to_have_value(str(seq))


def test_a_thrown_game_is_reviewed_from_the_table_and_tried_again(visit):
    page = visit()
    table = Table.open(page, play(page, SOUND_OPENING))
    before = table.piles()
    table.move(BLUNDER, by="click")
    table.game_at(BLUNDER_SEQ)
    post(page, f"/games/{table.game_id}/actions", seq=BLUNDER_SEQ + 1, actions=THROWN[BLUNDER_SEQ:])
    page.locator("#review-link").click()

    expect(page.get_by_role("heading", name="Move 24 lost the game")).to_be_visible()
    expect(page.locator(".figures")).to_contain_text("23 moves")
    expect(page.locator("#review-moves [aria-current]")).to_have_text("Move 24 losing")
    expect(page.locator(".move-list a:has(.losing) .number")).to_have_text("24")
    expect_position(page, BLUNDER_SEQ - 1)
    expect(page.locator("#review-played")).to_have_text("6 of spades to column 8: a losing move.")
    expect(page.locator("#review-loss")).to_contain_text("Fills your last empty column with the")
    expect(page.locator("#review-reason")).to_have_text(re.compile(r"^[A-Z][^.]+\.$"))
    expect(page.locator("[data-mark='bad']")).to_have_attribute("data-card", "6S")
    expect(page.locator(".arrows .good, .arrows .bad")).to_have_count(2)
    assert serious_violations(page) == []

    page.get_by_role("button", name="Try from here").click()
    page.wait_for_url(re.compile(r"/games/\w+$"))
    assert table.ready().piles() == before
    assert table.game()["actions"] == SOUND_OPENING


def test_the_chart_scrubs_the_board_for_a_visitor_on_a_phone(visit):
    game = play(visit(), THROWN)
    page = visit(f"{game}/replay#0", **PHONE)
    page.get_by_role("button", name="Review this game").click()
    chart = page.get_by_role("slider", name="Moves to finish")
    expect_position(page, BLUNDER_SEQ - 1)

    chart.press("ArrowRight")
    expect(chart).to_have_attribute("aria-valuetext", re.compile("After 24 moves: Cannot be won"))
    expect(page.locator("#review-advice")).to_be_hidden()
    expect(page.locator(".arrows g")).to_have_count(0)
    chart.press("PageDown")
    expect_position(page, BLUNDER_SEQ - 1)
    chart.tap()
    expect_position(page, len(THROWN) // 2)
    expect(page.locator("#review-reading")).to_contain_text("Winnable in about")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    shown = Table(page).piles()
    page.get_by_role("button", name="Try from here").click()
    page.wait_for_url(re.compile(r"/games/\w+$"))
    assert Table(page).ready().piles() == shown


def test_trying_from_a_pause_opens_one_game_that_is_not_paused(visit):
    page = visit()
    page.goto(play(page, ["t6-c1", "pause", "resign"]) + "/replay#3")
    orders = []
    page.on("request", lambda sent: sent.url.endswith("/games") and orders.append(sent))
    page.get_by_role("button", name="Try from here").dblclick()
    page.wait_for_url(re.compile(r"/games/\w+$"))
    game = Table(page).ready().game()
    assert (game["actions"], game["paused"], len(orders)) == (["t6-c1"], False, 1)


def test_the_light_turns_red_on_a_losing_move_and_costs_one_hint(visit):
    page = visit()
    table = Table.open(page, play(page, SOUND_OPENING))
    light = page.locator("#light")
    expect(light).to_contain_text("a hint, \N{MINUS SIGN}1★")

    light.get_by_role("switch").check()
    expect(light.get_by_role("status")).to_have_text("Still winnable")
    expect(page.locator("#stars")).to_have_attribute("data-count", "2")
    table.move(BLUNDER, by="click")
    expect(light.get_by_role("status")).to_have_text("No longer winnable")
    assert serious_violations(page) == []

    page.reload()
    expect(light.get_by_role("status")).to_have_text("No longer winnable")
    table.tool("undo").click()
    expect(light.get_by_role("status")).to_have_text("Still winnable")
    assert table.game()["actions"] == [*SOUND_OPENING, "hint", BLUNDER, "undo"]


def test_a_pasted_solution_is_watched_exported_and_opened_again(visit, tmp_path):
    page = visit("/import", reduced_motion="reduce")
    page.get_by_label("Moves", exact=True).fill(STANDARD_SOLUTION)
    page.get_by_role("button", name="Watch").click()
    expect(page.locator("#import-error")).to_contain_text("does not say which deal")
    visit.expect_errors("400")
    assert serious_violations(page) == []

    page.get_by_label("Deal number").fill("#1")
    page.get_by_role("button", name="Watch").click()
    page.get_by_role("button", name="To the end").click()
    expect(page.locator(".ending")).to_have_text("Won in 104 moves")

    page.get_by_text("Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Replay JSON").click()
    saved = tmp_path / "saved by an editor.json"
    saved.write_text(download.value.path().read_text(), encoding="utf-16")
    page.goto("/import")
    page.get_by_label("Open a file").set_input_files(saved)
    expect(page.get_by_label("Moves", exact=True)).not_to_have_value("")
    page.get_by_role("button", name="Watch").click()
    page.get_by_role("button", name="To the end").click()
    expect(page.locator(".ending")).to_have_text("Won in 104 moves")


@pytest.mark.parametrize(
    ("typed", "heading"),
    [("617", "The solver.s solution"), ("11,982", "Deal 11982 cannot be won")],
)
def test_the_solver_is_asked_for_a_deal(visit, typed, heading):
    page = visit("/import", reduced_motion="reduce")
    page.get_by_label("Deal to solve").fill(typed)
    page.get_by_role("button", name="Solve").click()

    expect(page.get_by_role("heading", level=1)).to_have_text(re.compile(heading))
    assert serious_violations(page) == []

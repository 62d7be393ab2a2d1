"""The toolbar, the settings, and the ways to open a deal."""

import re

import pytest
from playwright.sync_api import expect

from game.engine.variants import EASY, HARD
from tests.browser.positions import NEARLY_WON, arranged, start_game, table_with
from tests.browser.table import Table, post, stored
from tests.engine.samples import DEAL_1
from tests.support.winning import winning_steps


def test_a_link_opens_a_deal_by_number(visit):
    table = Table.open(visit(), "/deal/1")

    assert " ".join(table.piles()["t1"]) == "JD KD 2S 4C 3S 6D 6S"
    expect(table.page.locator("#deal-name")).to_have_text("Practice · #1")


def test_six_by_four_deals_four_nines_and_two_eights(visit):
    piles = Table.open(visit(), "/deal/1?variant=six-by-four").piles()

    assert [len(piles[f"t{number}"]) for number in range(1, 7)] == [9, 9, 9, 9, 8, 8]


@pytest.mark.parametrize("path", ["/deal/11982", "/deal/169?difficulty=hard"])
def test_an_impossible_deal_says_so_and_can_be_played(visit, path):
    table = Table.open(visit(), path)

    expect(table.page.locator("#verdict")).to_contain_text("proven impossible")
    table.move("t1-c1")
    assert table.game_at(seq=1)["status"] == "playing"


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/deal/8589934592", "Deal numbers run from 1 to 8,589,934,591."),
        ("/play?variant=<b>klondike</b>", "There is no variant '<b>klondike</b>'."),
    ],
)
def test_a_bad_address_says_why_and_offers_a_game(visit, path, words):
    page = visit(path)

    expect(page.locator("#failure-text")).to_contain_text(words)
    page.locator("#failure").get_by_role("button", name="New deal").click()
    Table(page).ready()
    visit.expect_errors("400")


def test_the_chooser_takes_a_number_as_people_write_it_or_a_pasted_board(visit):
    page = visit("/play?choose=1")
    table, error = Table(page), page.locator("#chooser-error")
    deal = page.locator("#chooser").get_by_role("button", name="Deal")
    page.get_by_label("Deal number").fill("12.5")
    deal.click()
    expect(error).to_contain_text("whole number")
    page.get_by_label("Deal number").fill(" #1,941 ")
    deal.click()
    expect(page.locator("#deal-name")).to_have_text("Practice · #1941")

    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Choose a game or deal").click()
    page.get_by_label("Or paste a board").fill(DEAL_1.replace("JD", "KD"))
    deal.click()
    expect(error).to_contain_text("KD")
    expect(page.get_by_label("Or paste a board")).not_to_be_empty()
    with table.new_game():
        page.get_by_label("Or paste a board").fill(DEAL_1)
        deal.click()

    assert " ".join(table.piles()["t1"]) == "JD KD 2S 4C 3S 6D 6S"
    visit.expect_errors("400")


def test_a_difficulty_deals_at_once_and_leaves_the_daily_resumable(visit):
    table = Table.open(visit(), "/play?mode=daily")
    daily = table.game_id
    table.move("t1-c1")
    expect(table.tool("pause")).to_be_disabled()

    for rules in (EASY, HARD):
        with table.new_game():
            table.page.get_by_role("button", name=rules.key.title()).click()
        expect(table.page.locator(".slot[data-pile^='c']")).to_have_count(rules.cells)
    table.page.goto("/play?mode=daily")

    expect(table.moves).to_have_text("1")
    assert table.game_id == daily


def test_a_hint_is_purple_is_charged_once_and_outlasts_a_reload(visit):
    table = table_with(visit(), NEARLY_WON)
    hint = table.tool("hint")
    expect(hint).to_contain_text("1★")

    hint.click()
    marked = table.page.locator(".card[data-mark='hint']")
    tint = marked.first.evaluate("card => getComputedStyle(card).outlineColor")
    assert tint == "rgb(139, 61, 234)"
    hint.click()
    expect(hint).not_to_contain_text("★")
    table.page.reload()
    table.ready()
    expect(table.page.locator("#hints-left")).to_have_text("2")
    table.play(winning_steps(table.game()))

    table.expect_win()
    expect(table.outcome.get_by_role("img")).to_have_accessible_name("2 stars")


def test_hints_run_out_after_three(visit):
    table = Table.open(visit(), "/deal/617")

    for _ in range(3):
        table.follow_hint()

    expect(table.tool("hint")).to_be_disabled()
    table.page.keyboard.press("h")
    expect(table.note).to_have_text("No hints are left in this game.")


def test_a_hint_in_a_lost_position_costs_nothing(visit):
    board = arranged("* JC / JS / 9C / 9S / 7C / 7S / 5C / 5S", cells="KC KD KH KS")
    table = table_with(visit(), board)

    table.tool("hint").click()

    expect(table.note).to_contain_text("This position cannot be won.")
    table.page.wait_for_timeout(400)  # The table's own look for a dead end comes later.
    expect(table.note).to_contain_text("This position cannot be won.")
    expect(table.page.locator("#hints-left")).to_have_text("3")


def test_pause_hides_the_cards_and_stops_the_clock(visit):
    page = visit()
    page.clock.install()
    table, clock = Table.open(page, "/deal/1"), page.locator("#time")

    table.tool("pause").click()
    expect(table.card("6S")).to_be_hidden()
    assert table.game_at(seq=1)["paused"]
    stopped_at = clock.text_content()
    page.clock.fast_forward("01:00")
    assert clock.text_content() == stopped_at

    page.locator("#resume").click()
    expect(clock).not_to_have_text(stopped_at)
    table.move("t1-c1")
    expect(table.moves).to_have_text("1")


def test_restart_rewinds_a_daily_and_giving_up_asks_first(visit):
    table = Table.open(visit(), "/play?mode=daily&difficulty=hard")
    dealt, confirm = table.piles(), table.page.locator("#confirm")
    table.move("t1-c1")

    table.tool("restart").click()
    confirm.get_by_role("button", name="Restart").click()
    assert table.game_at(seq=2)["actions"] == ["t1-c1", "restart"]
    assert table.piles() == dealt
    for answer in ("Keep playing", "Give up"):
        assert table.game()["status"] == "playing"
        table.page.get_by_role("button", name="More").click()
        table.page.get_by_role("button", name="Give up").click()
        confirm.get_by_role("button", name=answer).click()

    expect(table.outcome.get_by_role("heading")).to_have_text("Game over")
    assert table.game_at(seq=3)["status"] == "lost"


def test_restart_turns_a_solo_game_into_practice(visit):
    table = Table.open(visit(), "/play?mode=solo")
    dealt, solo = table.piles(), table.game_id
    table.move("t1-c1")

    with table.new_game():
        table.tool("restart").click()
        table.page.locator("#confirm-yes").click()

    assert table.piles() == dealt
    assert table.game()["mode"] == "practice"
    assert table.page.request.get(f"/api/v1/games/{solo}").json()["status"] == "lost"


def test_the_time_limit_switch_gives_ten_minutes(visit):
    table = Table.open(visit(), "/deal/1")

    with table.new_game():
        table.page.get_by_role("switch", name="Time limit").check()

    expect(table.page.locator("#time")).to_have_text(re.compile(r"^9:"))
    assert (table.game()["deal"], table.game()["time_limit_ms"]) == (1, 600_000)


def test_running_out_of_time_loses_and_offers_to_carry_on(visit):
    page = visit()
    address = start_game(page, mode="solo", time_limit_ms=3000)
    post(page, f"{address}/actions", seq=1, actions=["t1-c1"])
    table = Table.open(page, address)
    position = table.piles()
    assert "c1" in position

    expect(table.outcome.get_by_role("heading")).to_have_text(re.compile("Time.s up"))
    with table.new_game():
        page.get_by_role("button", name="Carry on as practice").click()

    assert table.piles() == position
    assert (table.game()["mode"], table.game()["time_limit_ms"]) == ("practice", None)


def test_a_pasted_ending_sets_no_best(visit):
    table = table_with(visit(), NEARLY_WON, autoplay="safe")
    for move in ("t1-c1", "t1-c2", "t2-c3"):
        table.move(move)
    table.expect_win()
    expect(table.page.locator("#outcome-note")).to_have_text(
        "This win was carried on from a position, so it does not count as played."
    )

    with table.new_game():
        table.outcome.get_by_role("button", name="New deal").click()

    assert stored(table.page, "bests") is None


def test_settings_take_effect_and_persist(visit):
    page = visit("/deal/1")
    table = Table(page).ready()
    page.get_by_role("button", name="Settings").first.click()
    page.get_by_role("radio", name="Classic").check()
    for name in ("Left-handed layout", "Sound", "Reduce motion"):
        page.get_by_role("switch", name=name).check()

    page.reload()
    table.ready()
    page.evaluate("() => { OscillatorNode.prototype.stop = () => { window.sounded = true; }; }")
    table.click("t1")

    assert page.evaluate("[window.sounded, document.getAnimations().length]") == [True, 0]
    assert table.point("f1")[0] < table.point("c1")[0]
    expect(page.locator("#stage")).to_have_css("background-color", "rgb(4, 114, 8)")

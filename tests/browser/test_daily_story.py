"""Two strangers race today's daily, from the home page to the replay."""

import re
import time

from playwright.sync_api import expect

from tests.browser.table import EXACT, Table, preset
from tests.support.winning import wait_until_plausible, winning_steps


def start_daily(page):
    preset(page, reducedMotion=True, **EXACT)
    page.goto("/")
    page.get_by_role("link", name="Play Easy").click()
    return Table(page).ready()


def standing(table, name):
    return table.page.locator("#standings li", has_text=name)


def cards_home(table):
    return sum(len(cards) for pile, cards in table.piles().items() if pile.startswith("f"))


def row(page, name):
    return page.locator("#ranking tr", has_text=name)


def open_beside(page, path):
    tab = page.context.new_page()
    tab.goto(path)
    tab.evaluate("window.neverReloaded = true")
    return tab


def test_two_guests_race_the_daily_and_watch_the_replay(visit):
    first, second = start_daily(visit()), start_daily(visit())
    began = time.monotonic()
    game = first.game()
    first_name, second_name = game["username"], second.game()["username"]
    assert first_name != second_name
    assert first.piles() == second.piles()
    assert (game["deal"], game["deal_verdict"]) == (None, "winnable")
    steps = winning_steps(game)

    first.play(steps[:-1], by="click")
    assert cards_home(first) > 0
    expect(standing(second, first_name)).to_contain_text(f"{cards_home(first)} home")
    second.play(steps[:-1], by="drag")
    expect(standing(first, second_name)).to_contain_text(f"{cards_home(second)} home")

    boards = [
        open_beside(second.page, f"/leaderboards?board={board}&difficulty=easy")
        for board in ("daily", "global")
    ]
    for board in boards:
        expect(row(board, first_name)).to_have_count(0)
    wait_until_plausible(steps, began)
    first.play(steps[-1:], by="click")
    first.expect_win()
    for board in boards:
        expect(row(board, first_name)).to_be_visible()
        assert board.evaluate("window.neverReloaded")
    daily = boards[0]
    expect(row(daily, first_name).get_by_role("img", name="3 stars")).to_be_visible()
    assert daily.request.get(f"/games/{game['id']}/replay").status == 403

    second.play(steps[-1:], by="drag")
    second.expect_win()
    expect(row(daily, second_name)).to_have_class(re.compile(r"\bme\b"))

    daily.get_by_role("link", name=f"Watch {first_name}").click()
    expect(daily.get_by_role("heading", level=1)).to_have_text(first_name)
    replay = Table(daily).ready()
    assert replay.piles()["t1"] == game["start"]["columns"][0]
    daily.get_by_label("Speed").select_option("8")
    daily.get_by_label("Skip long thinks").check()
    daily.get_by_role("button", name="Play", exact=True).click()
    expect(daily.locator(".ending")).to_be_visible()
    expect(daily.locator(".ending")).to_contain_text(f"and {first.game()['moves']} moves")
    assert cards_home(replay) == 52

"""Whole games, won through each kind of input and under every rule set."""

import json
from itertools import cycle

import pytest
from playwright.sync_api import expect

from frontend.packs import STATIC
from game.engine.variants import RULE_SETS
from tests.browser.table import PHONE, Table, post
from tests.support.client import Client
from tests.support.winning import winning_steps

OFFLINE_DEALS = json.loads((STATIC / "js/offline/deals.json").read_text())


@pytest.mark.parametrize(
    ("gestures", "device"),
    [(["click"], {}), (["drag"], {}), (["tap", "touch_drag"], PHONE), (["keyboard"], {})],
    ids=["click", "drag", "touch", "keyboard"],
)
def test_a_game_is_won(visit, gestures, device):
    table = Table.open(visit(**device), "/deal/1")
    steps = winning_steps(table.game())

    for step, by in zip(steps, cycle(gestures)):
        table.play([step], by)

    table.expect_win()
    moves = " ".join(steps).split()
    expect(table.outcome.get_by_role("img")).to_have_accessible_name("3 stars")
    expect(table.page.locator("#outcome-moves")).to_have_text(str(len(moves)))
    expect(table.page.locator("#outcome-par")).to_contain_text("par")
    expect(table.page.locator("#outcome-rank")).to_contain_text("#")
    expect(table.page.locator("#best-moves")).to_have_text(f"{len(moves)} moves")
    game = table.game()
    assert game["status"] == "won"
    assert " ".join(game["actions"]).split()[: len(steps)] == moves[: len(steps)]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_rule_set_takes_a_hint_and_is_won(visit, rules):
    """The deals come from the offline batch, so this also shows a sample of it to be winnable."""
    named = f"difficulty={rules.key}" if rules.difficulty else f"variant={rules.key}"
    table = Table.open(visit(), f"/deal/{OFFLINE_DEALS[rules.key][0]}?{named}")
    steps = winning_steps(table.game())

    table.follow_hint()
    table.page.keyboard.press("u")
    table.play_at_once(steps)

    table.expect_win()
    expect(table.outcome.get_by_role("img")).to_have_accessible_name("2 stars")
    expect(table.page.locator("#outcome-rank")).to_contain_text("#")


def test_a_daily_won_too_fast_says_why_it_is_not_ranked(visit, server):
    rival, page = Client(server.url).as_guest(), visit("/how-to-play")
    steps = winning_steps(rival.post("/games", mode="daily", difficulty="easy"))
    post(page, "/auth/session")
    game = post(page, "/games", mode="daily", difficulty="easy")
    post(page, f"/games/{game['id']}/actions", seq=1, actions=steps)

    table = Table.open(page, f"/games/{game['id']}")

    table.expect_win()
    expect(table.page.locator("#outcome-note")).to_contain_text("kept off the leaderboards")
    expect(table.page.locator("#outcome-note")).to_contain_text(table.game()["flag_reason"])
    expect(table.page.locator("#outcome-rank")).to_have_text("–")  # noqa: RUF001

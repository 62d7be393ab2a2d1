"""What release 0.1.0 left in a browser opens whole, and for its own player only."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.players import new_account, sign_in, sign_out, storage_text, wins_of
from tests.browser.table import Table
from tests.engine.samples import WINNING_MOVES
from tests.support.processes import eventually

# Two unsent moves in the last game, an unsent win and its best, and an offline game at move 3.
RELEASED = Path(__file__).with_name("storage-0.1.0.json").read_text()


@pytest.fixture
def ann(server):
    return new_account(server)


@pytest.fixture
def game_id(ann):
    return ann.post("/games", mode="practice", deal=1)["id"]


def store_released(page, game_id, username):
    page.goto("/robots.txt")
    values = RELEASED.replace("GAME_ID", game_id).replace("USERNAME", username)
    page.evaluate(f"localStorage.clear(), void Object.assign(localStorage, {values})")


def expect_whole(page, account, game_id):
    Table.open(page, "/play/offline")
    expect(page.locator("#moves")).to_have_text("3")
    expect(page.locator("#best-moves")).to_have_text("104 moves")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    eventually(lambda: account.get(f"/games/{game_id}")["actions"] == WINNING_MOVES[:2], 10)
    eventually(lambda: wins_of(account) == 1, 10)


@pytest.mark.parametrize("renamed", [False, True])
def test_it_opens_whole_for_its_player(visit, ann, game_id, renamed):
    page = visit()
    sign_in(page, ann)

    store_released(page, game_id, "former-name" if renamed else ann.username)

    expect_whole(page, ann, game_id)


def test_its_last_game_opens_with_no_network(visit, ann, game_id):
    page = visit(service_workers="allow")
    sign_in(page, ann)
    Table.open(page, "/deal/2").wait_until_installed()
    store_released(page, game_id, ann.username)
    page.context.set_offline(True)

    table = Table.open(page, f"/games/{game_id}")

    expect(table.moves).to_have_text("2")
    visit.expect_errors("ERR_INTERNET_DISCONNECTED")


def test_it_waits_for_a_player_who_had_signed_out(visit, server, ann, game_id):
    page, bob = visit(), new_account(server)
    store_released(page, game_id, ann.username)

    sign_in(page, bob)

    assert ann.username not in storage_text(page)
    Table.open(page, "/play/offline")
    expect(page.locator("#moves")).to_have_text("0")
    sign_out(page)
    sign_in(page, ann)
    expect_whole(page, ann, game_id)
    assert wins_of(bob) == 0

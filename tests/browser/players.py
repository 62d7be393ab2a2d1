"""People who take turns at one browser."""

import re
from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.table import Table
from tests.engine.samples import WINNING_MOVES
from tests.support.accounts import PASSWORD
from tests.support.client import Client


def new_account(server):
    """The account as another device has it."""
    name = f"p{uuid4().hex[:12]}"
    client = Client(server.url)
    client.token = client.post("/auth/signup", username=name, password=PASSWORD)["token"]
    client.username = name
    return client


def sign_in(page, account, keep_games=True):
    page.goto("/signin")
    page.locator("[name=username]").fill(account.username)
    page.locator("[name=password]").fill(PASSWORD)
    if not keep_games:
        page.get_by_label("not my game").check()
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("#account-name")).to_have_text(account.username)
    page.wait_for_load_state()


def sign_out(page):
    page.goto("/account")
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()


def storage_text(page):
    return page.evaluate("JSON.stringify({...localStorage})")


def offline_table(page, path="/deal/1"):
    """A game that is kept in the browser, since the server will not start one."""
    starting = re.compile(r"/api/v1/(auth/session|games)$")
    page.route(starting, lambda route: route.abort())
    table = Table.open(page, path)
    expect(page.locator("#connection")).to_have_text("Offline")
    page.unroute(starting)
    return table


def win(table, played=0):
    """Wins deal 1, and returns the moves that it took."""
    table.play_at_once(WINNING_MOVES[played:])
    table.expect_win()
    return table.moves.text_content()


def best_moves(page):
    """The best that a new practice game shows."""
    table = offline_table(page, "/deal/2")
    table.move("t1-c1")
    expect(table.moves).to_have_text("1")
    return page.locator("#best-moves").text_content()


def wins_of(client):
    games = client.get(f"/players/{client.username}/games")["results"]
    return sum(game["status"] in ("won", "verifying") for game in games)

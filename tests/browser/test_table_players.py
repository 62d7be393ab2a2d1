"""On a shared browser, what is stored is one player's, and no unsent move is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.line import Line
from tests.browser.players import (
    best_moves,
    new_account,
    offline_table,
    sign_in,
    sign_out,
    storage_text,
    win,
    wins_of,
)
from tests.browser.table import Table, post
from tests.engine.samples import WINNING_MOVES
from tests.support.accounts import PASSWORD
from tests.support.processes import eventually
from tests.support.winning import winning_steps

BEST = f"{len(WINNING_MOVES)} moves"
DELIVERIES = ("**/actions", "**/submissions")


@pytest.fixture(autouse=True)
def failing_requests(visit):
    yield
    visit.expect_errors("ERR_FAILED", "ERR_INTERNET_DISCONNECTED")


@pytest.fixture
def ann(server):
    return new_account(server)


@pytest.fixture
def bob(server):
    return new_account(server)


def leave_unsent(page):
    """Leaves two moves and a win undelivered until `let_through`. Returns the moves' game."""
    for pattern in DELIVERIES:
        page.context.route(pattern, lambda route: route.abort())
    # A request from a closing page passes any route.
    page.context.add_init_script("""
      const send = fetch;
      window.fetch = (url, init) => send(url, { ...init, keepalive: false });
    """)
    line, table = Line(page), Table.open(page, "/deal/1")
    game_id = table.game_id
    line.cut()
    table.play(WINNING_MOVES[:2])
    expect(table.moves).to_have_text("2")
    page.goto("/how-to-play")
    line.mend()
    win(offline_table(page))
    return game_id


def let_through(page):
    for pattern in DELIVERIES:
        page.context.unroute(pattern)


def expect_delivered(account, game_id):
    eventually(lambda: account.get(f"/games/{game_id}")["actions"] == WINNING_MOVES[:2], 10)
    eventually(lambda: wins_of(account) == 1, 10)


def test_signing_out_leaves_nothing_of_a_won_daily(visit, ann):
    page = visit(service_workers="allow")
    sign_in(page, ann)
    table = Table.open(page, "/play?mode=daily&difficulty=easy")
    table.wait_until_installed()
    address, steps = page.url, winning_steps(table.game())
    table.play_at_once(steps)
    table.expect_win()
    ann.game_when(table.game_id, "won")

    sign_out(page)

    text = storage_text(page)
    assert [secret for secret in (ann.username, steps[0], "columns") if secret in text] == []
    page.context.set_offline(True)
    page.goto(address)
    expect(page.locator("#failure")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)


def test_bests_and_an_offline_game_wait_for_their_player(visit, ann, bob):
    page = visit()
    sign_in(page, ann)
    win(offline_table(page))
    table = offline_table(page)
    table.play(WINNING_MOVES[:3])
    position = table.piles()
    sign_out(page)

    sign_in(page, bob)
    assert Table.open(page, "/play/offline").piles() != position
    assert best_moves(page) == ""
    sign_out(page)

    sign_in(page, ann)
    assert Table.open(page, "/play/offline").piles() == position
    expect(page.locator("#best-moves")).to_have_text(BEST)


def test_the_offline_page_is_the_last_known_players(visit, ann):
    page = visit(service_workers="allow")
    sign_in(page, ann)
    table = Table.open(page, "/deal/1")
    table.wait_until_installed()
    win(table)
    expect(page.locator("#best-moves")).to_have_text(BEST)

    def best_offline():
        page.context.set_offline(True)
        page.goto("/")
        table.ready()
        page.context.set_offline(False)
        return page.locator("#best-moves").text_content()

    assert best_offline() == BEST
    # No page of the site is shown after this sign-out.
    [token] = [c["value"] for c in page.context.cookies() if c["name"] == "csrftoken"]
    page.request.post("/signout", headers={"X-CSRFToken": token}, max_redirects=0)
    assert best_offline() == ""


def test_a_tab_that_was_left_open_goes_with_its_player(visit, ann):
    page = visit()
    sign_in(page, ann)
    table = Table.open(page.context.new_page(), "/deal/1")
    table.play(WINNING_MOVES[:2])
    table.game_at(seq=2)

    sign_out(page)

    expect(table.page.locator("#account-name")).to_have_text("Sign in")
    expect(table.page.locator(".board .card")).to_have_count(0)
    assert ann.username not in storage_text(page)


def test_the_back_button_shows_nothing_of_the_last_player(visit, ann):
    page = visit()
    sign_in(page, ann)
    copy = page.goto("/how-to-play").text()
    sign_out(page)
    # A browser may go back to its own copy. Under Playwright, Chromium keeps none.
    page.route("**/how-to-play", lambda route: route.fulfill(body=copy, content_type="text/html"))

    with page.expect_navigation(wait_until="commit"):
        page.evaluate("history.go(-2)")

    expect(page.locator("#account-name")).to_have_text("Sign in")


def test_signing_out_first_delivers_what_is_unsent(visit, ann):
    page = visit()
    sign_in(page, ann)
    game_id = leave_unsent(page)
    page.goto("/account", wait_until="networkidle")
    let_through(page)

    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()

    expect_delivered(ann, game_id)
    assert WINNING_MOVES[0] not in storage_text(page)


def lose_cookies(page):
    # A page that noticed would set out for home, and so race the test's next step.
    page.goto("about:blank")
    page.context.clear_cookies()


@pytest.mark.parametrize("leave", [sign_out, lose_cookies])
def test_what_is_unsent_waits_for_its_player(visit, ann, bob, leave):
    page = visit()
    sign_in(page, ann)
    game_id = leave_unsent(page)
    leave(page)
    page.goto("/how-to-play", wait_until="networkidle")
    assert page.request.get("/api/v1/me").json()["username"] is None
    assert ann.username not in storage_text(page)

    let_through(page)
    sign_in(page, bob)
    page.wait_for_load_state("networkidle")
    sign_out(page)
    sign_in(page, ann)

    expect_delivered(ann, game_id)
    assert wins_of(bob) == 0


def test_moves_made_as_the_session_ends_are_kept(visit, ann):
    page = visit()
    sign_in(page, ann)
    table = Table.open(page, "/deal/1")
    game_id = table.game_id
    table.play(WINNING_MOVES[:1])
    table.game_at(seq=1)
    page.context.set_offline(True)
    table.play(WINNING_MOVES[1:3])
    page.context.clear_cookies()

    page.context.set_offline(False)

    expect(page.locator("#account-name")).to_have_text("Sign in")
    assert WINNING_MOVES[0] not in storage_text(page)
    sign_in(page, ann)
    eventually(lambda: ann.get(f"/games/{game_id}")["actions"] == WINNING_MOVES[:3], 10)


def test_a_table_leaves_when_its_session_is_ended_elsewhere(visit, ann):
    page = visit()
    sign_in(page, ann)
    table = Table.open(page, "/deal/1")
    table.play(WINNING_MOVES[:1])
    table.game_at(seq=1)

    changed = {"password": PASSWORD, "new_password": f"another {PASSWORD}"}
    assert ann.request("POST", "/account/password", json=changed).is_success

    expect(page.locator("#account-name")).to_have_text("Sign in")
    assert ann.username not in storage_text(page)


def test_a_guests_things_follow_their_games_into_an_account(visit, ann):
    page = visit()
    game_id = leave_unsent(page)

    sign_in(page, ann)
    let_through(page)
    page.reload()

    expect_delivered(ann, game_id)
    assert best_moves(page) == BEST


def test_a_guest_who_leaves_their_games_finds_their_things_again(visit, ann):
    page = visit()
    win(Table.open(page, "/deal/1"))
    expect(page.locator("#best-moves")).to_have_text(BEST)

    sign_in(page, ann, keep_games=False)
    assert best_moves(page) == ""

    sign_out(page)
    assert best_moves(page) == BEST


def test_nobody_keeps_their_best_as_a_guest_and_then_as_an_account(visit):
    page = visit()
    win(offline_table(page))
    expect(page.locator("#outcome-note")).to_have_text("The server has your win.")

    page.goto("/signup")
    for field, text in {"username": "keeper", "password": PASSWORD, "repeated": PASSWORD}.items():
        page.locator(f"[name={field}]").fill(text)
    page.get_by_role("button", name="Create account").click()

    expect(page.locator("#account-name")).to_have_text("keeper")
    assert best_moves(page) == BEST


def test_deletion_erases_all_that_was_the_players(visit):
    page = visit()
    post(page, "/auth/session")
    win(offline_table(page))
    offline_table(page).play(WINNING_MOVES[:2])
    other_tab = page.context.new_page()

    other_tab.goto("/account")
    other_tab.get_by_text("Remove your name").click()
    other_tab.get_by_role("button", name="Delete everything").click()

    expect(other_tab.get_by_role("heading", name="All gone")).to_be_visible()
    expect(page.locator("#account-name")).to_have_text("Sign in")
    left = set(page.evaluate("Object.keys(localStorage)"))
    assert left == {"freecell:settings", "freecell:player", "freecell:departed"}

"""The table never shows what the server will contradict, and gives up nothing unasked."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.line import Line, Network
from tests.browser.players import new_account, sign_in
from tests.browser.positions import start_game
from tests.browser.table import Table, post, stored
from tests.support.accounts import PASSWORD
from tests.support.processes import eventually
from tests.support.winning import winning_steps

# Timers stop while a device sleeps.
SLEEP = (
    "(ms) => { const now = performance.now.bind(performance); performance.now = () => now() - ms; }"
)


@pytest.fixture(autouse=True)
def failing_requests(visit):
    yield
    visit.expect_errors("ERR_FAILED", "ERR_INTERNET_DISCONNECTED", "409")


def history(page):
    name = page.request.get("/api/v1/me").json()["username"]
    games = page.request.get(f"/api/v1/players/{name}/games").json()["results"]
    return {(game["mode"], game["status"]) for game in games}


def win_unheard(page, **body):
    network, table = Network(page), Table.open(page, start_game(page, mode="solo", **body))
    steps = winning_steps(table.game())
    network.cut()
    table.play_at_once(steps)
    expect(table.outcome.get_by_role("heading")).to_have_text("All cards are home")
    return network, table


def test_a_waiting_win_goes_before_a_new_deal(visit):
    network, table = win_unheard(visit())
    network.loses_sent = False
    network.rewrite = lambda frame: '{"type": "ping"}'  # Only requests get through.
    with table.new_game():
        table.outcome.get_by_role("button", name="New deal").click()
    eventually(lambda: history(table.page) == {("solo", "won")})


@pytest.mark.parametrize("elsewhere", [False, True], ids=["at the table", "on another page"])
def test_a_win_that_comes_too_late_is_kept_as_practice(visit, elsewhere):
    page = visit()
    network, table = win_unheard(page)
    post(page, f"/games/{table.game_id}/actions", seq=1, actions=["t1-c1", "resign"])
    if elsewhere:
        page.goto("/how-to-play")
    network.mend()
    page.evaluate("dispatchEvent(new Event('online'))")

    told = page.locator(".messages" if elsewhere else "#outcome-note")
    expect(told).to_contain_text("had been given up elsewhere. It is kept as practice.")
    eventually(lambda: history(page) == {("solo", "lost"), ("practice", "won")})


def test_play_stops_at_the_time_limit_with_no_server(visit):
    page = visit()
    page.clock.install()
    network = Network(page)
    table = Table.open(page, start_game(page, mode="solo", time_limit_ms=600_000))
    network.cut()
    page.clock.fast_forward("10:01")
    expect(table.outcome.get_by_role("heading")).to_have_text(re.compile("Time.s up"))
    page.keyboard.press("Escape")
    table.move("t1-c1")
    expect(table.moves).to_have_text("0")


def test_the_clock_stops_and_starts_only_when_the_server_agrees(visit):
    page = visit()
    network, table = Network(page), Table.open(page, "/deal/1")
    table.move("t1-c1")
    network.cut()
    table.tool("pause").click()
    expect(table.note).to_contain_text("cannot be reached to stop it")
    network.mend()
    table.tool("pause").click()
    expect(page.locator("#paused")).to_be_visible()

    network.cut()
    page.evaluate("dispatchEvent(new Event('offline'))")
    page.locator("#resume").click()
    expect(table.note).to_contain_text("cannot be reached to start it")
    expect(table.card("6S")).to_be_hidden()
    assert table.game()["actions"] == ["t1-c1", "pause"]
    page.get_by_role("button", name="Carry on offline").click()
    expect(page.locator("#connection")).to_have_text("Offline")
    expect(table.card("6S")).to_be_visible()


def test_every_way_to_a_new_solo_asks_before_it_forfeits(visit):
    table = Table.open(visit(), "/play?mode=solo")
    page, solo = table.page, table.game_id
    table.move("t1-c1")

    def choose():
        page.locator("#chooser").evaluate("dialog => dialog.showModal()")
        page.locator("#chooser-form").evaluate("form => form.requestSubmit()")

    for way in (
        table.tool("deal").click,
        page.get_by_role("button", name="Medium").click,
        lambda: page.keyboard.press("n"),
        lambda: page.goto("/play?mode=solo"),
        choose,
    ):
        way()
        page.get_by_role("button", name="Keep playing").click()
        expect(page.locator("#board")).not_to_have_attribute("aria-busy", "true")
        assert (table.ready().game_id, table.game()["status"]) == (solo, "playing")
    page.keyboard.press("Escape")
    with table.new_game():
        table.tool("deal").click()
        page.get_by_role("button", name="Give up and deal").click()
    assert history(page) == {("solo", "lost")}


def test_new_deal_after_practice_is_practice(visit):
    table = Table.open(visit(), "/deal/1")
    with table.new_game():
        table.tool("deal").click()
    assert table.game()["mode"] == "practice"


def test_clocks_follow_the_server_and_not_the_device(visit):
    page = visit()
    Table.open(page, "/play?mode=daily")
    page.evaluate(SLEEP, -40_000)
    expect(page.locator("#time")).to_have_text(re.compile("^0:4"))
    expect(page.locator("#time")).to_have_text(re.compile("^0:[01]"))

    page.goto("/")
    countdown = page.locator("#countdown")
    before = countdown.text_content()
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 3 * 3600_000; }")
    page.evaluate(SLEEP, 7200_000)
    expect(countdown).not_to_have_text(before)

    def seconds(text):
        return sum(int(part) * 60**power for power, part in enumerate(text.split(":")[::-1]))

    eventually(lambda: 0 < seconds(before) - seconds(countdown.text_content()) < 60)


def test_a_network_with_no_internet_is_still_tried(visit):
    page = visit()
    page.add_init_script("Object.defineProperty(navigator, 'onLine', { value: false })")
    line, table = Line(page), Table.open(page, "/play?mode=daily")
    table.move("t1-c1")
    assert (table.game_at(seq=1)["mode"], line.connections) == ("daily", 1)


def test_offline_the_rules_can_be_read_and_other_pages_say_why_not(visit):
    table = Table.open(visit(service_workers="allow"), "/deal/1")
    page = table.page
    table.wait_until_installed()
    page.context.set_offline(True)
    page.goto("/leaderboards")
    expect(page.get_by_role("heading", level=1)).to_have_text("The server cannot be reached")
    page.get_by_text("Eight Off", exact=True).click()
    expect(page.locator("details[open]").get_by_text("You have eight cells")).to_be_visible()
    page.locator("main").get_by_role("link", name="How to play").click()
    expect(page.get_by_role("heading", name="Foundations")).to_be_visible()
    page.goto("/")
    expect(table.note).to_contain_text("so this is practice")


def test_an_ended_session_says_to_sign_in_again_and_makes_no_guest(visit, server):
    page, account = visit(), new_account(server)
    sign_in(page, account)
    line, table = Line(page), Table.open(page, "/play?mode=solo")
    address = page.url
    line.cut()
    table.move("t1-c1")
    eventually(lambda: stored(page, "outbox"))
    page.context.clear_cookies(name="sessionid")
    table.tool("deal").click()

    expect(page.locator(".messages")).to_contain_text("Sign in again")
    assert page.request.get("/api/v1/me").json()["username"] is None
    line.mend()
    page.locator("[name=username]").fill(account.username)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(address)
    assert table.game_at(seq=1)["actions"] == ["t1-c1"]
    visit.expect_errors("401")


def test_with_no_server_new_deal_asks_and_ranked_play_comes_back(visit):
    page = visit()
    network, table = Network(page), Table.open(page, "/play?mode=solo")
    table.move("t1-c1")
    network.cut()
    table.tool("deal").click()
    page.get_by_role("button", name="Practise").click()
    expect(page.locator("#connection")).to_have_text("Offline")
    network.mend()
    table.tool("deal").click()
    page.get_by_role("button", name="Keep playing").click()
    expect(page.locator("#deal-name")).to_have_text("Solo")
    expect(table.moves).to_have_text("1")

"""Rooms, as their organisers and members see them."""

import re
import secrets
import time

import pytest
from playwright.sync_api import expect

from tests.browser.racing import arrive, finish, give_up, look_over, press, row
from tests.browser.table import PHONE, Table, post
from tests.races.racing import PASSWORD
from tests.support.client import Client
from tests.support.servers import BRISK, embedded_server
from tests.support.winning import wait_until_plausible, winning_steps


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Here a member is away after three seconds."""
    with embedded_server(
        tmp_path_factory.mktemp("rooms"), **BRISK, FREECELL_AWAY_SECONDS="3"
    ) as server:
        yield server


def open_room(visit, **settings):
    host = arrive(visit, "/races")
    post(host, "/auth/session")
    host.goto(f"/rooms/{post(host, '/rooms', difficulty='easy', **settings)['code']}")
    return host


def join(visit, host, nickname, **options):
    page = arrive(visit, host.url, **options)
    page.get_by_label("Your nickname").fill(nickname)
    press(page, "Join the room")
    expect(member(host, nickname)).to_be_visible()
    return page


def member(page, name):
    return page.locator("#members li", has_text=name)


def start(host, *others):
    for page in others:
        press(page, re.compile("^I.m ready"))
    press(host, f"Start with {len(others) + 1} racers")
    return [Table(page).ready() for page in (host, *others)]


def win(table):
    began = time.monotonic()
    finish(table, winning_steps(table.game()), began)


def confirm(page, verb):
    page.get_by_role("alertdialog").get_by_role("button", name=verb).click()


def test_a_room_of_three_plays_two_races_to_a_running_score(visit):
    host = arrive(visit, "/races")
    host.get_by_label("Name of the room").fill("Friday league")
    host.get_by_label("Game", exact=True).select_option("easy")
    host.get_by_role("button", name="Open a room").dblclick()
    expect(host.get_by_role("heading", level=1)).to_have_text("Friday league")
    assert len(host.request.get("/api/v1/rooms").json()["rooms"]) == 1
    room = host.url
    host.get_by_label("Your nickname").fill("Ann")
    press(host, "Save")
    press(host, "QR code")
    look_over(host)
    host.keyboard.press("Escape")
    bea, cy = join(visit, host, "Bea", **PHONE), join(visit, host, "Cy")

    tables = start(host, bea, cy)
    win(tables[0])
    win(tables[1])
    expect(tables[1].outcome).to_contain_text("Place 2 of 3")
    for table, rival, name in ((tables[0], tables[1], "Bea"), (tables[1], tables[0], "Ann")):
        challenge = table.outcome.get_by_role("link", name=f"Challenge {name}")
        address = f"/challenges/new?player={rival.game()['player']}"
        expect(challenge).to_have_attribute("href", address)
    # A finisher who watches for longer than it takes to be away is still the host.
    host.get_by_role("link", name="Watch the race").click()
    expect(host.locator(".boards figure", has_text="Cy")).to_be_visible()
    host.wait_for_timeout(6500)
    look_over(host)
    press(host, "End the race")
    confirm(host, "End the race")
    expect(tables[2].outcome).to_contain_text("Place 3 of 3")
    first = [table.game_id for table in tables[1:]]
    for page in (host, bea, cy):
        press(page, "Rematch")
    for page, game_id in zip((bea, cy), first, strict=True):
        expect(page).not_to_have_url(re.compile(game_id))

    tables = [Table(page).ready() for page in (bea, cy)]
    host.wait_for_url("**/games/*")
    give_up(Table(host).ready())
    win(tables[0])
    give_up(tables[1])
    for page in (host, bea):
        page.goto(room)
        expect(page.locator("#score-rows tr")).to_have_text(["1Bea15", "2Ann13", "3Cy00"])
        look_over(page)
    press(host, "Reset")
    confirm(host, "Reset the score")
    expect(bea.locator("#score")).to_be_hidden()
    bea.goto("/races")
    look_over(bea)
    bea.get_by_role("link", name="Friday league").click()
    expect(bea).to_have_url(room)


def test_the_host_removes_locks_and_hands_over(visit):
    host = open_room(visit)
    pest, heir = join(visit, host, "Pest"), join(visit, host, "Heir", **PHONE)
    press(host, "Manage Pest")
    look_over(host)
    press(host, "Remove from the room")
    expect(pest.locator("#problem")).to_have_text("You are no longer in this room.")
    press(pest, "Join the room")
    expect(pest.locator("#problem")).to_have_text("The host has removed you from this room.")

    host.get_by_label("Lock the room").check()
    expect(visit(host.url).locator("#status")).to_have_text("The host has locked this room.")
    press(host, "Manage Heir")
    press(host, "Hand the room over")
    expect(heir.get_by_label("Lock the room")).to_be_checked()
    expect(host.locator("#room-settings")).to_be_hidden()
    look_over(heir)
    visit.expect_errors("403")


def test_a_vanished_racer_is_away_and_rematch_says_what_comes_next(visit):
    host = open_room(visit)
    rival, gone = join(visit, host, "Rival"), join(visit, host, "Gone")
    room = host.url
    tables = start(host, rival, gone)
    gone.close()
    for table in tables[:2]:
        give_up(table)
    expect(tables[1].outcome).to_contain_text("Whoever is still racing is away")
    host.goto(room)
    expect(member(host, "Gone")).to_contain_text("Away")
    host.get_by_label("Race today").check()
    expect(tables[1].outcome).to_contain_text("your one attempt")
    expect(tables[1].outcome.get_by_role("button", name="Race today")).to_be_visible()
    look_over(rival)

    press(host, "Leave")
    expect(tables[1].outcome).to_contain_text("Nobody else is here")
    expect(tables[1].outcome.get_by_role("button", name="Race alone")).to_be_visible()


def test_settings_show_what_is_saved(visit):
    host = open_room(visit, daily=True)
    daily, game = host.get_by_label("Race today"), host.get_by_label("Game", exact=True)
    expect(daily).to_be_checked()
    game.select_option("eight-off")
    expect(host.locator("#no-daily")).to_contain_text("has no daily")
    expect(host.locator("#next-game")).to_have_text("Eight Off")

    host.route("**/settings", lambda route: route.abort())
    game.select_option("hard")
    expect(host.locator("#problem")).to_contain_text("cannot be reached")
    expect(game).to_have_value("eight-off")
    visit.expect_errors("ERR_FAILED")


def test_signing_in_leads_back_to_the_room(visit, server):
    name = f"Member{secrets.randbelow(10**9)}"
    Client(server.url).post("/auth/signup", username=name, password=PASSWORD)
    page = open_room(visit)
    room = page.url
    page.locator("#account").click()
    page.get_by_role("link", name="Sign in to mine").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(member(page, name)).to_contain_text("Host")
    assert page.url == room


def test_the_queues_page_shows_the_queue_as_the_server_has_it(visit):
    def queue():
        return page.request.get("/api/v1/quick-race").json()

    page = arrive(visit, "/races/quick?difficulty=hard")
    expect(page.locator("#offer")).to_be_visible()
    page.reload()
    expect(page.locator("#company")).to_contain_text("Nobody else")
    assert page.locator("#waited").text_content() > "0:01"

    second = page.context.new_page()
    second.goto("/races/quick?difficulty=easy")
    expect(page.locator("#difficulty")).to_have_text("Easy")
    press(second, "Race ghosts")
    expect(page.get_by_role("heading", level=1)).to_have_text("You are not in the queue")
    assert queue()["state"] == "idle"
    look_over(page)

    press(page, "Look for rivals again")
    expect(page.locator("#waited")).to_be_visible()
    press(page, "Cancel")
    page.wait_for_url("**/races")
    assert queue()["state"] == "idle"


def test_two_browsers_see_one_place_on_every_page_of_the_daily(visit):
    pages = [arrive(visit, "/play?mode=daily&difficulty=easy", **size) for size in ({}, PHONE)]
    quick, clean = tables = [Table(page).ready() for page in pages]
    began, steps = time.monotonic(), winning_steps(quick.game())
    post(
        quick.page,
        f"/games/{quick.game_id}/actions",
        seq=1,
        actions=[steps[0], "undo", *steps[:-1]],
    )
    expect(quick.moves).to_have_text(re.compile(r"\d\d"))
    wait_until_plausible(steps, began)
    quick.play(steps[-1:])
    quick.expect_win()
    finish(clean, steps)

    for table, place, ordinal in zip(tables, (2, 1), ("2nd", "1st"), strict=True):
        page = table.page
        page.reload()
        expect(page.locator("#outcome-rank")).to_have_text(f"#{place}")
        expect(row(page, "You").locator(".rank")).to_have_text(str(place))
        page.goto("/leaderboards?board=daily&difficulty=easy")
        expect(page.locator("#ranking .me .rank")).to_have_text(str(place))
        for path in ("/", "/daily"):
            page.goto(path)
            expect(page.locator("#daily-easy")).to_contain_text(ordinal)
        assert f"{ordinal} of 2" in page.locator("[data-share]").get_attribute("data-share")
        look_over(page)


def test_a_page_left_open_over_midnight_starts_afresh(visit):
    page = visit("/daily")
    page.evaluate("document.querySelector('meta[name=utc-day]').content = '2020-01-01'")
    with page.expect_event("load"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("meta[name=utc-day]")).not_to_have_attribute("content", "2020-01-01")

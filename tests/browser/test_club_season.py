"""A club's two-week season, as its organiser and three members live it. One is on a phone."""

import csv
import re
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.racing import arrive, finish, look_over, press
from tests.browser.table import Table, post
from tests.support.processes import eventually
from tests.support.winning import wait_until_plausible, winning_steps

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
NAME = "Friday <b>=1+1"


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def confirm(page):
    page.locator("#confirm-yes").click()


def name_of(page):
    return page.request.get("/api/v1/me").json()["username"]


def pass_days(server, club, days):
    """Moves the club's dates back, since the server's clock is shared with other tests."""
    ours = "SELECT id FROM tournaments_tournament WHERE club_id = :club"
    rounds = f"FROM tournaments_round WHERE tournament_id IN ({ours})"
    moments = {
        "tournaments_tournament": (("starts_at", "ends_at", "due_at"), f"id IN ({ours})"),
        "play_game": (("closes_at",), f"race_id IN (SELECT id {rounds})"),
        "play_deal": (("guarded_until",), f"id IN (SELECT deal_id {rounds})"),
        "tournaments_season": (("first_day", "last_day"), "club_id = :club"),
    }
    path = Path(server.env["FREECELL_DATA_DIR"]) / "arena.sqlite3"
    with closing(sqlite3.connect(path, timeout=20)) as database, database:
        for table, (columns, which) in moments.items():
            shift = "date" if table == "tournaments_season" else "datetime"
            changes = ", ".join(f"{each} = {shift}({each}, '-{days} days')" for each in columns)
            database.execute(f"UPDATE {table} SET {changes} WHERE {which}", {"club": club})


def play_by_api(page, path, *outcomes):
    for outcome in outcomes:
        game, began = post(page, f"{path}/next"), time.monotonic()
        steps = winning_steps(game) if outcome == "win" else ["t1-c1", "resign"]
        if outcome == "win":
            wait_until_plausible(steps, began)
        post(page, f"/games/{game['id']}/actions", seq=1, actions=steps)


def test_a_clubs_two_week_season(visit, server):
    # Whichever is on another date than UTC now.
    zone = "Pacific/Pago_Pago" if datetime.now(UTC).hour < 10 else "Pacific/Kiritimati"
    today = datetime.now(ZoneInfo(zone)).date()
    organiser = arrive(visit, "/clubs", timezone_id=zone)
    organiser.get_by_label("Name", exact=True).fill("The office")
    organiser.get_by_label("Private").check()
    press(organiser, "Start the club")
    invitation = organiser.locator("#club-link").input_value()
    club = re.search(r"/clubs/(\w+)", invitation)[1]
    phone, desk, absent = members = [arrive(visit, invitation, **each) for each in (PHONE, {}, {})]
    for member in members:
        press(member, "Join the club")
        expect(member.locator("#club-tournaments")).to_be_visible()

    press(organiser, "New season")
    organiser.get_by_label("Name of the season").fill("Fortnight")
    expect(organiser.get_by_label("First day")).to_have_value(str(today))
    organiser.get_by_label("Last day").fill(str(today + timedelta(days=13)))
    press(organiser, "Add the season")
    follow(organiser, "Make a tournament")
    organiser.get_by_label("Name", exact=True).fill(NAME)
    organiser.get_by_label("Game").select_option("easy")
    organiser.get_by_label("Deals").fill("2")
    organiser.get_by_label("Length").select_option(label="5 days")
    organiser.get_by_label("Repeat every week").check()
    expect(organiser.get_by_label("Time zone")).to_have_value(zone)
    look_over(organiser)
    organiser.get_by_role("button", name="Make the tournament").dblclick()
    expect(organiser.locator("h1")).to_have_text(NAME)
    first_week = re.search(r"/tournaments/\w+", organiser.url)[0]

    # The first week. The member on a phone wins a deal, reloads in the next, and gives it up.
    phone.reload()
    follow(phone, NAME)
    follow(phone, "Play deal 1 of 2")
    table, began = Table(phone).ready(), time.monotonic()
    expect(phone.locator("#way")).to_contain_text(re.compile(r"Deal 1 of 2 · 4 days 23 h left"))
    finish(table, winning_steps(table.game()), began)
    expect(phone.locator("#outcome-way")).to_contain_text("Place 1 of 1 · 1 win")
    look_over(phone)
    with table.new_game():
        phone.locator("#deal-again").click()
    table.move("t1-c1", by="keys")
    table.game_at(1)
    phone.goto(first_week)
    follow(phone, "Carry on with deal 2 of 2")
    expect(table.moves).to_have_text("1")
    expect(phone.locator("#way")).to_contain_text("Deal 2 of 2")
    table.tool("deal").click()
    confirm(phone)
    expect(phone.locator("#progress")).to_contain_text("You have played every deal")
    play_by_api(desk, first_week, "win", "win")
    play_by_api(absent, first_week, "lose")
    names = [name_of(page) for page in (desk, phone, absent)]
    for page in (organiser, phone):
        expect(page.locator("#entrants .player-link")).to_have_text(names)
    press(phone, "Well played")
    expect(organiser.get_by_role("log")).to_have_text(f"{names[1]}: Well played")
    look_over(phone)

    # The second week makes itself. The organiser removes the member who gave up last time.
    eventually(lambda: organiser.request.get(f"/api/v1{first_week}").json()["sequel"])
    pass_days(server, club, 7)
    expect(organiser.locator("#podium b")).to_have_text(names[:2])
    look_over(organiser)
    follow(organiser, "Deal 1")
    expect(organiser.locator("h1")).to_have_text("Deal 1 of 2")
    organiser.go_back()
    follow(organiser, re.compile("Next week"))
    expect(organiser.locator("#play")).to_be_visible()
    second_week = re.search(r"/tournaments/\w+", organiser.url)[0]
    play_by_api(absent, second_week, "lose")
    play_by_api(phone, second_week, "win")
    press(organiser, f"Remove {names[2]}")
    confirm(organiser)
    expect(organiser.locator("#entrants .player-link")).to_have_text([names[1]])
    follow(organiser, "Show on a big screen")
    expect(organiser.locator("#entrants .player-link")).to_have_text([names[1]])
    look_over(organiser)

    pass_days(server, club, 7)
    phone.goto(f"/clubs/{club}")
    look_over(phone)
    follow(phone, "Whole table")
    expect(phone.locator("tbody tr.me")).to_contain_text("167")
    look_over(phone)
    with phone.expect_download() as download:
        follow(phone, "Table as CSV")
    rows = csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines())
    assert [(row["username"], row["points"]) for row in rows] == [
        (names[1], "167"),
        (names[0], "100"),
        (names[2], "0"),
    ]


def test_a_challenge_by_link_its_result_and_a_rematch(visit):
    challenger = arrive(visit, "/tournaments")
    look_over(challenger)
    follow(challenger, "New challenge")
    challenger.get_by_label("Deals").fill("1")
    challenger.get_by_label("Game").select_option("easy")
    press(challenger, "Challenge")
    expect(challenger.get_by_text("Send the link to your rival")).to_be_visible()
    path = re.search(r"/tournaments/\w+", challenger.url)[0]
    play_by_api(challenger, path, "win")

    rival = arrive(visit, path, **PHONE)
    expect(rival.locator("#entrants tr")).to_have_count(1)
    look_over(rival)
    follow(rival, "Accept and play")
    table = Table(rival).ready()
    expect(rival.locator("#way")).to_contain_text("Deal 1 of 1")
    table.tool("deal").click()
    confirm(rival)
    expect(challenger.locator("#progress")).to_have_text("You won!")
    expect(rival.get_by_text("Your record: 0 won, 1 lost")).to_be_visible()
    look_over(rival)
    press(rival, "Rematch")
    expect(rival.get_by_text("has not answered yet")).to_be_visible()
    challenger.goto(f"/players/{name_of(rival)}")
    expect(challenger.locator("#head-to-head")).to_contain_text("1 won, 0 lost")
    challenger.goto("/tournaments")
    follow(challenger, "Answer")
    look_over(challenger)
    press(challenger, "Decline")
    expect(rival.locator(".event-stage")).to_contain_text("declined")

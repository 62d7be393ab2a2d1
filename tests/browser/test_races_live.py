"""Rooms, quick races and ghosts, as players and spectators see them."""

import re
import secrets
import time

from playwright.sync_api import expect

from tests.browser.racing import arrive, finish, give_up, look_over, press, row
from tests.browser.table import PHONE, Table, post
from tests.support.client import Client
from tests.support.processes import eventually
from tests.support.winning import winning_steps


def test_three_race_in_a_room_with_a_spectator_a_reconnect_and_a_rematch(visit):
    host = arrive(visit, "/races")
    host.get_by_label("Game", exact=True).select_option("easy")
    host.get_by_label("Let anyone follow our races").check()
    host.get_by_label("Show our cards to watchers").check()
    press(host, "Open a room")
    code = host.locator(".room-code").text_content()

    by_link, by_code = arrive(visit, host.url, **PHONE), arrive(visit, "/races")
    by_code.get_by_label("Have a code?").fill(f" {code[:3]} {code[3:]}".lower())
    press(by_code, "Find the room")
    for page in (by_link, by_code):
        press(page, "Join the room")
        press(page, re.compile("^I.m ready"))
    expect(host.locator("#members [data-state=Ready]")).to_have_count(2)
    for page in (host, by_link):
        look_over(page)
    spectator = visit(host.url)

    press(host, "Start with 3 racers")
    first, dropper, quitter = tables = [Table(page).ready() for page in (host, by_link, by_code)]
    assert first.piles() == dropper.piles() == quitter.piles()
    name, steps = dropper.game()["username"], winning_steps(first.game())

    spectator.get_by_role("link", name="Watch the boards").click()
    expect(spectator.locator(".boards .board")).to_have_count(3)

    by_link.context.set_offline(True)
    expect(by_link.locator("#connection")).not_to_be_empty()
    dropper.play(steps[:3], by="tap")
    by_link.context.set_offline(False)
    assert dropper.game_at(3)["actions"] == steps[:3]
    watched = spectator.locator(".boards figure", has_text=name)
    for pile, cards in dropper.piles().items():
        expect(watched.locator(f".card[data-pile={pile}]")).to_have_count(len(cards))

    finish(first, steps)
    expect(row(by_link, first.game()["username"])).to_have_class(re.compile("won"))
    look_over(spectator)
    press(host, "Rematch")
    for table in (dropper, quitter):
        give_up(table)
    expect(spectator.locator("#clock")).to_have_text("Finished")
    look_over(by_link)

    finished = [table.game_id for table in tables]
    for page in (by_link, by_code):
        press(page, re.compile("Rematch · [12] of 3 ready"))
    for table, game_id in zip(tables, finished, strict=True):
        expect(table.page).not_to_have_url(re.compile(game_id))
    assert len({table.game()["race"] for table in tables}) == 1
    visit.expect_errors("ERR_INTERNET_DISCONNECTED")


def test_the_table_is_bare_until_the_start_signal(visit, server):
    page = arrive(visit, **PHONE)
    name = post(page, "/auth/session")["username"]
    # A long countdown, which a slow machine cannot miss.
    game = server.shell(
        "from datetime import timedelta; from django.utils import timezone;"
        "from game.races.rooms import membership, racing; from accounts.models import User;"
        f"host = User.objects.get(username={name!r}); now = timezone.now() + timedelta(seconds=55);"
        "racing.start_room_race(membership.create_room(host, now)[0].code, host, now);"
        "print(host.games.get())"
    )
    page.goto(f"/games/{game}")
    expect(page.locator("#start-signal")).to_contain_text(re.compile(r"Get ready[1-5]\d"))
    expect(page.locator("#time")).to_have_text("10:00")
    expect(page.locator(".card")).to_have_count(0)
    look_over(page)


def test_a_quick_race_moves_ratings_and_shows_watchers_only_progress(visit):
    pages = [arrive(visit), arrive(visit, **PHONE)]
    for page in pages:
        name = f"Racer{secrets.randbelow(10**9)}"
        page.goto("/signup")
        page.locator("[name=username]").fill(name)
        for field in page.locator("main [type=password]").all():
            field.fill("eight columns four cells")
        page.keyboard.press("Enter")
        expect(page.locator("#account-name")).to_have_text(name)
        page.goto("/races")
    for page in pages:
        page.get_by_role("link", name="Easy 5 free cells").click()
    winner, loser = (Table(page).ready() for page in pages)
    began, game = time.monotonic(), winner.game()

    spectator = visit("/races")
    look_over(spectator)
    spectator.get_by_role("link", name=re.compile(game["username"])).click()
    expect(spectator.locator("#why")).to_contain_text("opens to everyone when the race ends")
    expect(spectator.locator(".board")).to_have_count(0)

    loser.tool("deal").click()
    expect(loser.page.get_by_role("alertdialog", name="Leave the race?")).to_be_visible()
    loser.page.keyboard.press("Escape")
    give_up(loser)
    finish(winner, winning_steps(game), began)
    expect(winner.outcome).to_contain_text("Place 1 of 2 · Rating 1605? (+105)")
    expect(loser.outcome).to_contain_text("Rating 1395? (−105)")  # noqa: RUF001
    expect(spectator.locator(".boards .board")).to_have_count(2)
    look_over(winner.page)
    loser.page.goto("/races")
    expect(loser.page.get_by_text("Your rating: 1395?")).to_be_visible()
    look_over(loser.page)


def test_alone_in_the_queue_a_player_races_ghosts_then_a_friends_daily(visit, server):
    run_id = server.shell(
        "from accounts.services import create_guest; from tests.frontend import crowd;"
        "game = crowd.daily(create_guest(), crowd.MEDIUM);"
        "position = {'rules': {'key': 'medium'}, 'board': game.deal.board.to_json()};"
        "print(crowd.play(game, crowd.winning_steps(position), seconds=3000))"
    )
    permissions = ["clipboard-read", "clipboard-write"]
    page = arrive(visit, "/races/quick?difficulty=hard", permissions=permissions, **PHONE)
    expect(page.locator("#offer")).to_be_visible()
    look_over(page)
    press(page, "Race ghosts")
    Table(page).ready()
    expect(page.locator("#standings li.ghost.near").first).to_be_visible()
    look_over(page)

    page.clock.install()
    page.goto(f"/beat/{run_id}")
    expect(page.get_by_text("your one ranked attempt")).to_be_visible()
    look_over(page)
    press(page, "Race this run")
    table = Table(page).ready()
    began, steps = time.monotonic(), winning_steps(table.game())
    runner = Client(server.url).get(f"/games/{run_id}")["username"]
    ghost = page.locator("#standings li.ghost", has_text=runner)
    expect(ghost).to_have_class(re.compile("playing"))
    assert ghost.locator("a").get_attribute("href") is None

    def ghost_has_finished():
        # Again each time, since any word from the server sets the table's clock right.
        page.clock.fast_forward("50:00")
        return "50:00.0 3★" in ghost.text_content()

    eventually(ghost_has_finished)
    page.reload()
    table.ready()

    finish(table, steps, began)
    expect(ghost.locator("a")).to_have_attribute("href", f"/games/{run_id}/replay")
    page.get_by_role("link", name="Results and sharing").click()
    expect(page.locator("#daily-medium .spread .own")).to_have_count(1)
    look_over(page)
    press(page, "Share your result")
    expect(page.get_by_text("Copied")).to_be_visible()
    shared = page.evaluate("navigator.clipboard.readText()")
    assert "Medium\n★★★ " in shared
    assert str(page.request.get(f"/api/v1/games/{run_id}").json()["deal"]) not in shared

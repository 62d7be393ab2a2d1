"""The watch page, what follows a loss to a ghost, and the cards in pictures."""

import re

from PIL import Image, ImageChops
from playwright.sync_api import expect

from game.reviews.pictures.faces import SHEET
from tests.browser.card_sheet import drawn_sheet
from tests.browser.racing import arrive, give_up, look_over, press
from tests.browser.table import PHONE, Table
from tests.support.client import Client
from tests.support.processes import eventually


def test_a_live_race_is_followed_then_replayed_and_the_next_show_starts(visit, server):
    racer = Client(server.url).as_guest()
    room = f"/rooms/{racer.post('/rooms', listed=True, open_boards=True)['code']}"
    started = racer.post(f"{room}/start")
    game, race = f"/games/{started['me']['game']}", started["race"]["id"]
    page = visit(**PHONE)
    page.clock.install()
    page.goto("/watch")
    expect(page.locator("#programme [aria-current]")).to_have_attribute("data-id", race)
    expect(page.locator("#standings")).to_contain_text(racer.username)
    eventually(lambda: racer.get(game)["board"])
    expect(page.locator(".card")).to_have_count(0)
    look_over(page)

    racer.post(f"{game}/actions", seq=1, actions=["t1-c1", "resign"])
    expect(page.locator("#standings h2")).to_have_text("Result")
    page.clock.fast_forward(4000)
    expect(page.locator(".run header")).to_contain_text(racer.username)
    expect(page.get_by_text("The next starts in a moment.")).to_be_visible()
    page.clock.fast_forward(4000)
    expect(page.locator("#on-show-kind")).not_to_have_text("Just finished")


def test_losing_to_a_ghost_offers_retry_and_compare(visit):
    page = arrive(visit, "/races", **PHONE)
    press(page, "Easy ghost race")
    table = Table(page).ready()
    first, dealt, rivals = table.game_id, table.piles(), page.locator("#standings .ghost .name")
    expect(rivals.first).to_be_attached()
    names = rivals.all_text_contents()
    table.move("t1-c1")
    eventually(lambda: table.game()["seq"])
    give_up(table)
    compare = page.get_by_role("link", name="Compare")
    expect(compare).to_have_attribute("href", re.compile(rf"/games/{first}/replay\?against=\w+"))
    comparison = compare.get_attribute("href")
    look_over(page)
    press(page, "Retry")
    expect(page).not_to_have_url(re.compile(first))
    assert Table(page).ready().piles() == dealt
    expect(rivals).to_have_count(len(names))
    assert sorted(rivals.all_text_contents()) == sorted(names)
    page.goto(comparison)
    expect(page.locator(".run")).to_have_count(2)


def test_pictures_have_the_tables_own_cards(browser):
    with Image.open(SHEET) as stored:
        difference = ImageChops.difference(stored.convert("RGB"), drawn_sheet(browser))
    # Browsers smooth edges differently, which a coarser look does not show.
    assert difference.convert("L").reduce(8).getextrema()[1] < 24

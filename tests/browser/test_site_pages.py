"""The header and the home page, on a server of its own whose boards are filled."""

import json
import re

import pytest
from playwright.sync_api import expect

from frontend.navigation import LINKS
from tests.browser.table import Table
from tests.support.browser import Visitors
from tests.support.client import Client
from tests.support.processes import eventually
from tests.support.servers import QUICK_HASHES, embedded_server

PASSWORD = "four free cells"


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    with embedded_server(tmp_path_factory.mktemp("arena"), **QUICK_HASHES) as server:
        filling = "import json, tests.frontend.crowd as c; print(json.dumps(c.fill_boards({!r})))"
        server.crowd = json.loads(server.shell(filling.format(PASSWORD)))
        yield server


@pytest.fixture
def visit(browser, arena):
    visitors = Visitors(browser, arena.url)
    yield visitors
    visitors.close()
    assert visitors.errors == []


def submit(page, button, **fields):
    for label, text in fields.items():
        page.get_by_label(label.replace("_", " "), exact=True).fill(text)
    page.get_by_role("button", name=button, exact=True).click()


@pytest.fixture(scope="module")
def leaders_session(browser, arena):
    visitors = Visitors(browser, arena.url)
    page = visitors("/signin?next=/how-to-play")
    submit(page, "Sign in", Name=arena.crowd["leader"], Password=PASSWORD)
    page.wait_for_url("/how-to-play")
    session = page.context.storage_state()
    visitors.close()
    return session


# Presses each button of the header, and lists the links that a second press would then reach.
_WITHIN_TWO_PRESSES = """() => {
    const canBePressed = control => {
        control.scrollIntoView({ block: "nearest" });
        const { left, right, top, bottom } = control.getBoundingClientRect();
        const y = (top + bottom) / 2;
        const isUnder = x => control.contains(document.elementFromPoint(x, y));
        return Math.min(right - left, bottom - top) >= 44 && [left + 2, right - 2].every(isUnder);
    };
    const pressable = selector => [...document.querySelectorAll(selector)].filter(canBePressed);
    const found = pressable(".site-header > :is(a, button)");
    for (const summary of pressable(".site-header summary")) {
        summary.click();
        found.push(...pressable(".site-header [open] a"));
        summary.click();
    }
    return found.map(each => each.getAttribute("href") ?? each.textContent.trim());
}"""


def test_the_header_leads_everywhere_at_every_width(visit, leaders_session):
    page = visit("/deal/1", storage_state=leaders_session)
    Table(page).ready()
    page.locator("#account-name").evaluate("name => name.textContent = 'W'.repeat(24)")
    page.locator(".brand em").evaluate("name => name.textContent = 'W'.repeat(40)")
    expected = ["/", "/inbox", "/account", "Settings"]
    expected += [link.address for link in LINKS if not link.is_for_staff]
    for width in (320, 359, 360, 480, 735, 736, 895, 896, 1119, 1120, 1920):
        page.set_viewport_size({"width": width, "height": 640})
        assert page.evaluate(_WITHIN_TWO_PRESSES) == expected, width
    lists = page.locator(".site-header details[open]")
    for name in ("Play", "Learn"):
        page.locator(".site-section > summary", has_text=name).click()
        expect(lists).to_have_count(1)
    page.keyboard.press("Escape")
    expect(lists).to_have_count(0)


def test_a_newcomer_on_a_phone_is_playing_after_one_press(visit):
    page = visit("/", viewport={"width": 320, "height": 480})
    expect(page.locator("main .primary")).to_be_in_viewport(ratio=1)
    page.locator("main .primary").click()
    assert Table(page).ready().game()["mode"] == "daily"
    page.go_back()
    expect(page.locator("main .primary")).to_have_text("Resume your game")


def test_the_home_page_counts_players_and_seconds_by_itself(visit, arena):
    page = visit()
    page.clock.install()
    page.goto("/")
    medium, countdown = page.locator("#daily-medium"), page.locator("#countdown")
    started = int(re.search(r"(\d+) started", medium.text_content())[1])
    medium.get_by_role("link", name="Play Medium").focus()
    before = countdown.text_content()
    Client(arena.url).as_guest().post("/games", mode="daily", difficulty="medium")
    page.clock.run_for(10_000)
    expect(medium).to_contain_text(f"{started + 1} started")
    expect(medium.get_by_role("link", name="Play Medium")).to_be_focused()
    expect(countdown).not_to_have_text(before)


def test_a_guest_opens_a_deal_then_signs_up_and_finds_it_again(visit):
    page = visit("/", reduced_motion="reduce")
    submit(page, "Open", Deal_number="#1")
    table = Table(page).ready()
    assert table.piles()["t1"] == ["JD", "KD", "2S", "4C", "3S", "6D", "6S"]
    table.move("t1-c1")
    game_id = table.game_id
    eventually(lambda: table.game()["seq"])

    page.goto("/signup")
    sent = []
    page.on("request", lambda request: request.url.endswith("/signup") and sent.append(request))
    page.get_by_label("Name", exact=True).fill("newcomer")
    for label in ("Password", "Password again"):
        page.get_by_label(label, exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Create account").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 30); }"
    )
    expect(page.locator("#account-name")).to_have_text("newcomer")
    assert len(sent) == 1
    page.locator(".open-game").click()
    expect(page).to_have_url(re.compile(game_id))
    assert Table(page).ready().piles()["c1"] == ["6S"]


def test_a_name_made_of_markup_stays_text(visit, arena):
    # Sign-up refuses such a name, but a page must not rely on that.
    name, rival = "</script><img id=x>", arena.crowd["rival"]
    arena.shell(f"User.objects.filter(games={rival!r}).update(username={name!r})")
    page = visit()
    for path in ("/", "/leaderboards?board=daily&difficulty=easy", f"/games/{rival}/replay"):
        page.goto(path)
        expect(page.get_by_text(name).last).to_be_visible()
        expect(page.locator("#x")).to_have_count(0)

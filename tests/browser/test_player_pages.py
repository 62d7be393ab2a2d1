"""Profiles, the account page and the moderators' queue, on a server of their own."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_violations
from tests.support.servers import QUICK_HASHES, embedded_server

PASSWORD = "four free cells"
PHONE = {"width": 360, "height": 640}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with embedded_server(tmp_path_factory.mktemp("players"), **QUICK_HASHES) as server:
        code = "import json, tests.frontend.regulars as r; print(json.dumps(r.make_regulars({!r})))"
        server.regular = json.loads(server.shell(code.format(PASSWORD)))
        yield server


def submit(page, button, fields):
    form = page.locator("form", has=page.get_by_role("button", name=button, exact=True))
    for label, text in fields.items():
        form.get_by_label(label, exact=True).fill(text)
    form.get_by_role("button", name=button, exact=True).click()


def require_sound(page):
    assert serious_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_board_leads_to_a_profile_and_its_charts(visit, server):
    page = visit("/leaderboards?board=ratings&difficulty=easy", viewport=PHONE)
    expect(page.locator("tbody tr")).to_contain_text("1618")
    page.get_by_role("link", name="Daily streaks").click()
    require_sound(page)
    page.get_by_role("link", name=server.regular["name"]).click()

    expect(page.locator(".totals dd")).to_have_text(["10", "4", "4 longest 4"])
    expect(page.get_by_role("img", name="Winning time")).to_have_accessible_name(
        "Winning time, over 4 wins: from 4:20.0 to 2:11.0. Lowest 2:11.0, highest 4:20.0."
    )
    expect(page.get_by_role("img", name="Rating, over 4 races")).to_be_visible()
    require_sound(page)


def test_an_account_from_a_reset_link_to_its_deletion(visit, server):
    page = visit(server.regular["reset"], viewport=PHONE)
    require_sound(page)
    submit(page, "Save and sign in", {"New password": "x" * 12, "New password again": "x" * 12})

    page.locator("#name summary").click()
    submit(page, "Change name", {"New name": "SPEEDY"})
    expect(page.locator("#name")).to_contain_text("looks just like it")
    require_sound(page)
    submit(page, "Change name", {"New name": "Mindful"})
    expect(page.get_by_role("heading", level=1)).to_have_text("Mindful")

    page.locator("#password summary").click()
    twice = {"New password": PASSWORD, "New password again": PASSWORD}
    submit(page, "Change password", {"Present password": "x" * 12, **twice})
    expect(page.get_by_text("Your password is changed, and")).to_be_in_viewport()

    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert json.loads(download.value.path().read_text())["account"]["username"] == "Mindful"

    page.locator("#deletion summary").click()
    submit(page, "Delete everything", {"Your password": PASSWORD})
    expect(page.get_by_role("heading", level=1)).to_have_text("All gone")
    assert page.request.get("/api/v1/players/Mindful").status == 404


def test_a_report_and_a_flag_reach_a_moderator_who_clears_one(visit, server):
    reporter = visit(f"/games/{server.regular['won']}/report", viewport=PHONE)
    require_sound(reporter)
    reporter.get_by_label("A program or a solver").check()
    reporter.get_by_label("What did you notice?").fill("No pauses at all.")
    reporter.get_by_role("button", name="Send to the moderators").click()
    expect(reporter.get_by_role("heading", level=1)).to_have_text("Thank you")
    reporter.goto("/account")
    expect(reporter.get_by_role("heading", name="Keep your games")).to_be_visible()

    page = visit("/admin/moderation/case/")
    submit(page, "Log in", {"Username:": "Mod", "Password:": PASSWORD})
    page.get_by_role("link", name=server.regular["name"]).click()
    expect(page.get_by_text("No pauses at all.")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="Speedy").click()
    expect(page.get_by_text("Won in under 10 seconds.")).to_be_visible()
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#result_list tbody tr")).to_have_count(1)

    reporter.goto("/leaderboards?board=daily&difficulty=easy")
    expect(reporter.locator("tbody .player")).to_have_text(["Speedy", server.regular["name"]])


def test_a_moderator_declines_a_guests_games_and_the_guest_comes_back(visit):
    page = visit("/deal/1", viewport=PHONE)
    page.wait_for_url("**/games/*")
    guest = page.request.get("/api/v1/me").json()
    page.goto("/signin")
    expect(page.get_by_text("This browser has 1 game played")).to_be_visible()
    require_sound(page)

    page.goto("/admin/")
    page.get_by_label("This is not my game").check()
    submit(page, "Log in", {"Username:": "Mod", "Password:": PASSWORD})
    page.get_by_role("button", name="Log out").click()
    page.wait_for_url(lambda url: "/admin" not in url)
    assert page.request.get("/api/v1/me").json() == guest

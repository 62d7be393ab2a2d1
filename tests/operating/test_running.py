"""A private server under its own name, as its operator and a member meet it."""

import json
import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.operating.doctor import doctor
from tests.support.accessibility import serious_violations
from tests.support.accounts import PASSWORD
from tests.support.browser import Visitors, chromium
from tests.support.client import Client
from tests.support.servers import embedded_server

SETTINGS = {"FREECELL_MEMBERS_ONLY": "on", "FREECELL_NAME": "Chess & Cards Club"}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with embedded_server(tmp_path_factory.mktemp("club"), **SETTINGS) as server:
        make = "createsuperuser --no-input --username=Operator"
        server.manage(*make.split(), DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        yield server


def send_form(page, button, **fields):
    for name, value in fields.items():
        page.locator(f"main [name={name}]").fill(value)
    page.get_by_role("button", name=button).click()


def test_a_member_joins_and_plays_through_an_announcement_and_a_drain(club):
    with chromium() as browser:
        visit = Visitors(browser, club.url)
        staff = visit("/staff")
        send_form(staff, "Sign in", username="Operator", password=PASSWORD)
        send_form(staff, "Make a link", note="Ann")
        member = visit(staff.get_by_label("Ann: 1 more person").input_value())
        send_form(member, "Create account", username="Ann", password=PASSWORD, repeated=PASSWORD)
        member.wait_for_url("/")
        member.goto("/deal/1")
        expect(member).to_have_title(re.compile("#1 · Chess & Cards Club"))

        send_form(staff, "Announce", text="Back at nine")
        expect(staff.locator("#announcement")).to_have_text("Back at nine")
        send_form(staff, "Begin to drain")
        bulletin = member.locator("#bulletin")
        expect(bulletin).to_contain_text("Back at nine")
        expect(member.locator("#draining")).to_be_visible()
        expect(staff.locator("#drain-state")).to_contain_text("Waiting for 1 game and 0 races")
        assert serious_violations(staff) == []

        bulletin.get_by_role("button").click()
        game = member.url
        member.get_by_role("button", name="Next deal").first.click()
        expect(member.get_by_text("Try again in a few minutes")).to_be_visible()
        assert member.url == game
        member.goto("/races")
        expect(bulletin).to_be_hidden()
        # From another process, to a page that has no socket. It is news, so it shows again.
        club.manage("drain", "--end")
        expect(bulletin).to_be_visible()
        expect(staff.locator("#drain-state")).to_contain_text("A drain stops new games")
        visit.expect_errors("503")
        assert visit.errors == []

    # What a member's browser has just fetched is not passed on.
    assert httpx.get(f"{club.url}/races").status_code == 302
    with Client(club.url).socket("/leaderboards") as socket:
        assert "members_only" in json.dumps(socket.next("error"))


def test_the_doctor_passes_a_running_server_and_fails_a_stopped_one(club):
    status, report = doctor(club.env, "--url", club.url)
    assert status == 0, report
    for subject in ("Database", "Beat", "Results worker", "Analysis worker", "Solver", "WebSocket"):
        assert report[subject].startswith("ok"), report
    assert "Rate limits are off" in report["Settings"]

    assert club.stop() == 0
    status, report = doctor(club.env, "--url", club.url, "--wait=0.1")
    assert status == 1
    for subject in ("Beat", "Results worker", "Analysis worker"):
        assert re.match("FAILED.*To do: Start `freecell-arena serve`", report[subject])
    assert report["Web"].startswith("FAILED Cannot reach")
    assert report["WebSocket"] == "skipped Web must pass first."

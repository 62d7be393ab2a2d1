import json
import re
from datetime import timedelta

import pytest
from django.http import HttpResponse
from django.test import Client

from accounts.middleware import admitting_members
from accounts.models import User
from common.sharing import SHARED_HEADER, shared_with_everyone
from operations.models import Invitation
from tests.api.test_access import TABLES, read_table
from tests.frontend.pages import words
from tests.support.accounts import PASSWORD, sign_in, signed_up
from tests.support.players import error_of
from tests.support.threads import at_once

OPEN = {
    *("/signin", "/signup", "/signout", "/forgot-password", "/reset/1", "/admin/login/"),
    *(f"/api/v1/auth/{way}" for way in ("login", "signup", "logout", "reset", "reset-request")),
    *("/api/v1/me", "/api/v1/schema", "/privacy", "/healthz", "/readyz", "/metrics"),
    *("/favicon.ico", "/robots.txt", "/manifest.webmanifest"),
    *("/sw.js", "/offline", "/play/offline", "/how-to-play", "/tour"),
}


def is_turned_away(response):
    if response.status_code == 302:
        return response["Location"].startswith("/signin?next=")
    return response.status_code == 401 and response.json()["error"]["code"] == "members_only"


def code_in(link):
    return link.strip().rpartition("=")[2]


def join(player, name, code):
    return player.post("/auth/signup", username=name, password=PASSWORD, invitation=code)


def test_every_route_is_closed_to_nobodies_and_guests_but_the_ways_in(player, nobody, settings):
    player.http.force_login(User.objects.get())
    settings.MEMBERS_ONLY = True
    rows = [row for table in TABLES for row in read_table(table)]
    asked = {(row.method, re.sub(r"\$\w+", "1", row.address).partition("?")[0]) for row in rows}
    # Signing out comes last, as it ends the guest's token.
    for method, path in sorted(asked, key=lambda each: "logout" in each[1]):
        for caller in (nobody, player):
            closed = is_turned_away(caller.http.generic(method, path, "{}", "application/json"))
            assert closed != (re.sub("^/reset/.*", "/reset/1", path) in OPEN), (method, path)


def test_the_service_worker_can_fetch_its_pages_without_cookies(worker, client, settings):
    settings.MEMBERS_ONLY = True
    release = json.loads(re.search(r"= (.*);", client.get("/sw.js").text)[1])
    pages = re.findall(r'"(/(?!static/)[^"]*)"', json.dumps(release))
    assert len(pages) >= 3
    assert [page for page in pages if client.get(page).status_code != 200] == []


def test_a_member_has_everything_and_passes_no_page_on(player, rival, client, settings, rf):
    won = signed_up(player, "Member").win(player.start(deal=1))
    member = User.objects.get(username="Member")
    client.force_login(member)
    settings.MEMBERS_ONLY = True
    for path in ("/leaderboards", f"/games/{won['id']}/picture.png", f"/embed/games/{won['id']}"):
        page = client.get(path)
        assert (page.status_code, "private" in page["Cache-Control"]) == (200, True)
    assert 'data-opens="embed"' not in client.get(f"/games/{won['id']}/replay").text
    assert player.start(deal=2)["seq"] == 0
    assert error_of(player.post("/auth/guest")) == (401, "members_only")
    # The token is what the view would go by.
    rival.http.force_login(member)
    assert is_turned_away(rival.post("/games", mode="solo"))

    request = rf.get("/some/page")
    request.user = member
    gate = admitting_members(lambda _: shared_with_everyone(HttpResponse()))
    assert SHARED_HEADER not in gate(request)


def test_an_invitation_admits_so_many_for_so_long(player, new_player, settings, run, clock):
    won = player.win(player.start(deal=1))
    settings.MEMBERS_ONLY = True
    code, late = code_in(run("invite", "Class 4", "--people=2")), code_in(run("invite"))
    first, second = new_player(guest=False), new_player(guest=False)
    uninvited = first.post("/auth/signup", username="Ann", password=PASSWORD)
    for refused in (uninvited, join(first, "Ann", "guess"), join(first, "Ann", "é\ud7ff")):
        assert error_of(refused) == (403, "invitation_needed")

    # A guest from before the doors closed keeps their games.
    player.adopt(join(player, "Ann", code).json())
    assert player.game(won)["status"] == "won"
    assert join(first, "Ann", code).status_code == 400
    answers = at_once(lambda: join(first, "Bob", code), lambda: join(second, "Cy", code))
    assert sorted(answer.status_code for answer in answers) == [201, 403]
    clock.shift(timedelta(days=7))
    assert join(first, "Di", late).status_code == 403
    assert sign_in(first, "Ann").status_code == 200


@pytest.mark.parametrize("withdrawn", [False, True])
def test_joining_by_a_link_from_the_staff_page(operator, settings, withdrawn):
    settings.MEMBERS_ONLY = True
    newcomer = Client()
    assert "By invitation only" in words(newcomer.get("/signup"))
    assert "no longer works" in words(newcomer.get("/signup?invitation=%00"))
    made = operator.post("/staff", {"change": "invite", "people": 1, "days": 1}, follow=True)
    link = re.search(r'value="(http[^"]+)"', made.text)[1]
    assert "Create an account" in words(newcomer.get(link))
    if withdrawn:
        operator.post("/staff", {"change": "withdraw", "invitation": Invitation.objects.get().pk})
    form = {"username": "Ann", "password": PASSWORD, "repeated": PASSWORD}
    # Twice, as from a browser that lost the first answer.
    for _ in range(2):
        sent = newcomer.post(link, form | {"csrfmiddlewaretoken": f"page {withdrawn}"})
        assert sent.status_code == (403 if withdrawn else 302)
    assert is_turned_away(newcomer.get("/leaderboards")) == withdrawn

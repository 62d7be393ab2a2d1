"""Every way in which a guest's games would join an account, and how to say no."""

import pytest
from django.template.loader import render_to_string

from accounts.models import User
from accounts.resets import reset_link
from accounts.services import sign_up
from tests.accounts.browsers import become_guest, name_of, notices, post
from tests.frontend.crowd import practice
from tests.support.accounts import PASSWORD

NOTE = {"code": "noted", "game": "abc", "message": "Your <daily> counts differently."}
ANN, BEA = ({"username": name, "password": PASSWORD} for name in ("Ann", "Bea"))
SIGN_IN_PAGES = ("/signin", "/admin/login/", "reset")


@pytest.fixture
def account(worker, clock):
    sign_up(**ANN)
    User.objects.update(is_staff=True)
    return User.objects.get()


@pytest.fixture
def guest(account, client):
    guest = become_guest(client)
    practice(guest)
    practice(guest)
    return guest


@pytest.fixture(params=[*SIGN_IN_PAGES, "/signup"])
def form(request, account):
    """Its address, and what to fill in."""
    if request.param == "reset":
        return reset_link(account), {"new_password": "x" * 12, "repeated": "x" * 12}
    return request.param, BEA | {"repeated": PASSWORD} if request.param == "/signup" else ANN


@pytest.fixture
def noting(monkeypatch):
    monkeypatch.setattr("accounts.players.Keeper.preview_merge", lambda *_: [NOTE])


def test_a_page_asks_only_if_there_are_games(client, form):
    guest = become_guest(client)
    assert "not_my_games" not in client.get(form[0]).text
    practice(guest)
    practice(guest)
    page = client.get(form[0]).text
    assert "has 2 games" in page
    assert "These are not my games" in page


def test_games_join_unless_told_otherwise(client, guest, form):
    client.post(*form)
    assert User.objects.get(username=name_of(client), is_guest=False).games.count() == 2
    client.post("/signout")
    assert name_of(client) is None


def test_a_guest_whose_games_are_declined_is_back_after_signing_out(client, guest, form):
    address, fields = form
    refused = client.post(address, {"not_my_games": "on"})
    assert " checked> These are not my games" in refused.text
    client.post(address, fields | {"not_my_games": "on"})
    assert User.objects.get(username=name_of(client), is_guest=False).games.count() == 0
    client.post("/signout")
    assert name_of(client) == guest.username
    assert guest.games.count() == 2


def test_an_accounts_page_that_was_left_open_cannot_harm_the_guest(client, guest):
    client.post("/signin", ANN | {"not_my_games": "on"})
    client.post("/signout")
    client.post("/signout")
    client.post("/account", {"form": "deletion", "password": PASSWORD})
    assert name_of(client) == guest.username


@pytest.mark.parametrize(("route", "body"), [("/auth/login", ANN), ("/auth/signup", BEA)])
def test_the_api_can_leave_the_guest_whole(client, guest, route, body):
    name = post(client, route, **body, keep_games=False).json()["username"]
    assert User.objects.get(username=name).games.count() == 0
    assert (name_of(client), guest.games.count()) == (guest.username, 2)


@pytest.mark.parametrize("form", SIGN_IN_PAGES, indirect=True)
def test_a_merges_notes_reach_the_next_page(client, guest, form, noting):
    client.post(*form)
    shown = notices(client.get("/variants"))
    assert NOTE["message"] in shown
    assert "Your &lt;daily&gt;" in render_to_string("parts/messages.html", {"messages": shown})


def test_a_merges_notes_are_in_the_login_answer(account, player, nobody, noting):
    assert nobody.post("/auth/login", **ANN).json()["merged"] == []
    assert player.post("/auth/login", **ANN).json()["merged"] == [NOTE]


def test_an_unread_note_is_not_left_for_the_next_player(client, guest, noting):
    client.post("/signin", ANN)
    client.post("/signout")
    assert notices(client.get("/variants")) == []

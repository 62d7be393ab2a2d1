from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client as Browser

from accounts.handshake import identify
from accounts.managing import delete_player, set_banned
from accounts.models import User
from accounts.services import create_guest, sign_up
from game.live.wakeups import wakeups
from tests.accounts.browsers import become_guest, kept_cookies, name_of, post
from tests.support.accounts import PASSWORD
from tests.support.database import everything_stored

FOREIGN_SESSION = "x" * 32

pytestmark = pytest.mark.usefixtures("worker", "clock")


def socket_of(cookies):
    header = "; ".join(f"{name}={value}" for name, value in cookies.items())
    return identify({"headers": [(b"cookie", header.encode())]})


def known_as(cookies):
    """To a socket, a page and the API, each as the first thing that the browser asks for."""

    def browser():
        browser = Browser()
        browser.cookies.load(cookies)
        return browser

    player = socket_of(cookies).player
    on_page = browser().get("/how-to-play").context["user"]
    return {player and player.username, on_page.username or None, name_of(browser())}


def test_a_guest_outlasts_the_secret_key(client, settings):
    guest = become_guest(client)
    settings.SECRET_KEY = "another"
    assert known_as(kept_cookies(client)) == {guest.username}


def test_a_guest_outlasts_another_apps_session_and_leaves_it_alone(client):
    guest = become_guest(client)
    client.cookies["sessionid"] = FOREIGN_SESSION
    assert known_as(kept_cookies(client)) == {guest.username}
    assert "sessionid" not in client.get("/").cookies


def test_two_arenas_on_one_host_keep_their_guests_apart(client):
    first = become_guest(client)
    row = User.objects.values().get()
    User.objects.all().delete()  # The second Arena has never heard of them.
    second = become_guest(client)
    assert name_of(client) == second.username
    client.post("/signup", {"username": "Ann", "password": PASSWORD, "repeated": PASSWORD})

    User.objects.all().delete()
    User.objects.create(**row)
    assert known_as(kept_cookies(client)) == {first.username}


def test_the_key_is_stored_hashed_and_kept_from_scripts(client, settings):
    settings.SESSION_COOKIE_SECURE = True
    become_guest(client)
    (cookie,) = (each for name, each in client.cookies.items() if name != "csrftoken")
    assert (cookie["httponly"], cookie["secure"], cookie["samesite"]) == (True, True, "Lax")
    assert cookie.value[:32] not in everything_stored()


def test_a_guest_costs_one_query_and_an_account_two(client, django_assert_num_queries):
    become_guest(client)
    with django_assert_num_queries(1):
        name_of(client)
    client.force_login(sign_up("Ann", PASSWORD))
    name_of(client)
    with django_assert_num_queries(2):
        assert name_of(client) == "Ann"


ANN, BEA = ({"username": name, "password": PASSWORD} for name in ("Ann", "Bea"))
ENDINGS = {
    "sign-up page": lambda client: client.post("/signup", BEA | {"repeated": PASSWORD}),
    "sign-in page": lambda client: client.post("/signin", ANN),
    "account page": lambda client: client.post("/account", {"form": "deletion"}),
    "signup": lambda client: post(client, "/auth/signup", **BEA),
    "login": lambda client: post(client, "/auth/login", **ANN),
    "logout": lambda client: post(client, "/auth/logout"),
    "delete": lambda client: post(client, "/account/delete"),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_way_back_ends_with_the_guest(client, ending, monkeypatch):
    sign_up(**ANN)
    guest, announced = become_guest(client), []
    copied = kept_cookies(client)
    socket = socket_of(copied)
    monkeypatch.setattr(wakeups, "announce", lambda topic, seq: announced.append(topic))
    ENDINGS[ending](client)

    assert known_as(copied) == {None}
    assert f"player/{guest.pk}" in announced
    assert not socket.still_valid()
    assert set(kept_cookies(client)) <= {"csrftoken", "sessionid", f"freecell_left_{guest.pk}"}


def test_a_ban_shuts_a_guest_out_until_it_is_lifted(client):
    guest = become_guest(client)
    set_banned(guest, True)
    assert name_of(client) is None
    assert known_as(kept_cookies(client)) == {None}
    set_banned(guest, False)
    assert known_as(kept_cookies(client)) == {guest.username}
    delete_player(guest)
    assert known_as(kept_cookies(client)) == {None}


def upgrade():
    migration = import_module("accounts.migrations.0007_carry_over_guests")
    migration.carry_over_guests(apps, SimpleNamespace(connection=connection))


@pytest.mark.parametrize("key_is_lost", ["before the upgrade", "after it"])
def test_a_guest_who_has_only_a_session_is_carried_over(client, settings, clock, key_is_lost):
    guest = create_guest()
    User.objects.update(last_visit=None)
    client.force_login(guest)
    if key_is_lost == "before the upgrade":
        settings.SECRET_KEY = "another"
    upgrade()
    settings.SECRET_KEY = "another"
    assert client.cookies["sessionid"].value not in everything_stored()
    clock.shift(timedelta(days=200))
    assert known_as(kept_cookies(client)) == {guest.username}

    client.get("/")
    client.cookies["sessionid"] = FOREIGN_SESSION
    assert known_as(kept_cookies(client)) == {guest.username}


def test_the_upgrade_leaves_accounts_signed_in_and_passes_over_broken_sessions(client):
    client.force_login(sign_up(**ANN))
    expiry = Session.objects.get().expire_date
    for index, data in enumerate(["", "x", ".AAAA:b:c", "e30:b:c", "W10:b:c"]):
        Session.objects.create(pk=index, session_data=data, expire_date=expiry)
    upgrade()
    assert known_as(kept_cookies(client)) == {"Ann"}

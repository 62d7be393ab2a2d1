from copy import deepcopy
from secrets import token_hex

import pytest
from django.contrib.auth import get_user

from accounts.managing import set_banned
from accounts.models import User
from accounts.services import sign_up
from tests.frontend.crowd import practice
from tests.frontend.pages import words

PASSWORD = "four free cells"


def submit_sign_up(client, username="cardsharp", password=PASSWORD, repeated=None, **more):
    fields = {"username": username, "password": password, "repeated": repeated or password}
    return client.post("/signup", fields | more)


def test_signing_up_keeps_a_guests_games(client, guest):
    game = practice(guest)
    assert submit_sign_up(client, " cardsharp ", next="/variants").url == "/variants"
    account = get_user(client)
    assert (account.username, account.is_guest) == ("cardsharp", False)
    assert list(account.games.all()) == [game]


def test_signing_in_keeps_a_guests_games(client, guest):
    account, game = sign_up("cardsharp", PASSWORD), practice(guest)
    wrong = client.post("/signin", {"username": "cardsharp", "password": "five"})
    assert "The name or the password is wrong." in words(wrong)
    assert get_user(client) == guest
    assert client.post("/signin", {"username": "CardSharp", "password": PASSWORD}).url == "/"
    assert get_user(client) == account
    assert list(account.games.all()) == [game]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"username": "<b>bold</b>"}, "letters, digits, _ and -"),
        ({"username": "TAKEN"}, "is taken"),
        ({"password": "short"}, "too short"),
        ({"repeated": "four free bells"}, "passwords differ"),
    ],
)
def test_a_refused_sign_up_says_why_and_changes_nothing(client, guest, fields, cause):
    sign_up("taken", PASSWORD)
    page = submit_sign_up(client, **fields)
    assert cause in words(page)
    assert "<b>bold" not in page.text
    assert User.objects.get(pk=guest.pk).is_guest


def test_a_sign_up_that_is_sent_twice_signs_its_owner_in(client, guest):
    game, page = practice(guest), {"csrfmiddlewaretoken": token_hex()}
    cookies = deepcopy(client.cookies)
    submit_sign_up(client, **page)
    client.cookies = cookies  # The first answer never arrives.
    assert "is taken" in words(submit_sign_up(client, password="five free cells", **page))
    assert "is taken" in words(submit_sign_up(client, csrfmiddlewaretoken=token_hex()))
    assert submit_sign_up(client, **page).url == "/"
    assert list(get_user(client).games.all()) == [game]


@pytest.mark.parametrize("path", ["/signin", "/admin/login/"])
def test_a_banned_player_is_told_so_only_with_the_right_password(client, db, path):
    set_banned(sign_up("cardsharp", PASSWORD), True)
    wrong, right = (
        client.post(path, {"username": "cardsharp", "password": password})
        for password in ("five", PASSWORD)
    )
    assert "banned" not in wrong.text
    assert list(right.context["form"].non_field_errors()) == [
        "This account is banned. Whoever runs this server can lift the ban."
    ]
    assert not get_user(client).is_authenticated


def test_sign_up_never_leads_to_another_site(client, db):
    assert submit_sign_up(client, next="https://example.com/").url == "/"


def test_signing_out_takes_a_post(client, db):
    submit_sign_up(client)
    assert client.get("/signout").status_code == 405
    assert get_user(client).is_authenticated
    client.post("/signout")
    assert not get_user(client).is_authenticated

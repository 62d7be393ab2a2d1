"""Personal tokens, and the password."""

import pytest

from accounts.models import User
from tests.accounts.browsers import notices, post
from tests.support.accounts import PASSWORD, refused_fields

CHANGE = {"password": PASSWORD, "new_password": "a quite different one"}


@pytest.fixture
def browser(ann, client):
    client.force_login(User.objects.get())
    return client


@pytest.fixture
def program(ann, nobody):
    nobody.adopt({"username": "Ann"} | ann.post("/tokens", name="Bot", scope="play").json())
    return nobody


def test_a_session_needs_the_password_to_make_a_token(browser, ann):
    for wrong in ({}, {"password": "wrong"}):
        assert refused_fields(post(browser, "/tokens", name="Bot", **wrong)) == ["password"]
    assert ann.get("/tokens").json()["results"] == []
    assert post(browser, "/tokens", name="Bot", password=PASSWORD).status_code == 201
    assert ann.post("/tokens", name="Bot").status_code == 201


@pytest.mark.parametrize(("asked", "status"), [({}, 200), ({"revoke_tokens": True}, 401)])
def test_the_api_revokes_tokens_with_a_password_when_asked(ann, program, asked, status):
    assert ann.post("/account/password", **CHANGE, **asked).status_code == 204
    assert (program.get("/me").status_code, ann.get("/me").status_code) == (status, 200)


@pytest.mark.parametrize(
    ("box", "status", "said"),
    [
        ({"revoke_tokens": "on"}, 401, "1 API token is revoked."),
        ({}, 200, "1 API token still works."),
    ],
)
def test_the_page_offers_to_revoke_tokens_and_says_what_it_did(browser, program, box, status, said):
    assert '<span id="token-count">1</span>' in browser.get("/account").text
    fields = CHANGE | box | {"form": "password", "repeated": CHANGE["new_password"]}
    (notice,) = notices(browser.post("/account", fields, follow=True))
    assert notice.endswith(said)
    assert program.get("/me").status_code == status


def test_the_admin_cannot_make_a_token_for_a_player(admin_client):
    assert admin_client.get("/admin/accounts/user/").status_code == 200
    assert admin_client.get("/admin/knox/authtoken/add/").status_code == 404

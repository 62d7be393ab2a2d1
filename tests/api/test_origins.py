"""Other sites may call the API with a token, and can never borrow a visitor's cookies."""

import pytest
from django.test import Client as Browser

from tests.api.helpers import browser_session, cookie_header
from tests.support.client import Client
from tests.support.players import error_of

ELSEWHERE = "https://elsewhere.example"
PRACTICE = {"mode": "practice", "deal": 1}


@pytest.fixture
def browser(worker):
    browser = Browser(enforce_csrf_checks=True)
    browser.get("/api/v1/me")
    return browser


def post(browser, route, body=None, csrf=True, **headers):
    if csrf:
        headers["X-CSRFToken"] = browser.cookies["csrftoken"].value
    return browser.post(f"/api/v1{route}", body or {}, "application/json", headers=headers)


def test_a_session_writes_only_with_its_csrf_token_and_from_this_site(browser):
    assert post(browser, "/auth/session").status_code == 200
    for forged in ({"csrf": False}, {"Origin": ELSEWHERE}, {"Origin": "http://testserver:81"}):
        assert error_of(post(browser, "/games", PRACTICE, **forged)) == (403, "permission_denied")
    assert post(browser, "/games", PRACTICE, Origin="http://testserver").status_code == 201


def test_no_other_site_can_start_a_session(browser):
    assert error_of(post(browser, "/auth/session", csrf=False)) == (403, "permission_denied")
    assert post(browser, "/auth/guest", csrf=False, Origin=ELSEWHERE).status_code == 201
    assert list(browser.cookies) == ["csrftoken"]


@pytest.mark.parametrize("page", ["/signin", "/signup", "/signout", "/account", "/admin/login/"])
def test_a_form_needs_its_csrf_token(browser, page):
    assert browser.post(page, {"username": "Ace", "password": "of spades"}).status_code == 403


def test_a_token_works_from_any_origin(player):
    response = player.post("/games", headers={"Origin": ELSEWHERE}, **PRACTICE)
    assert response.status_code == 201
    assert response["Access-Control-Allow-Origin"] == "*"
    assert response["Access-Control-Expose-Headers"] == (
        "etag, retry-after, ratelimit-limit, ratelimit-remaining, ratelimit-reset, ratelimit-policy"
    )


def test_a_preflight_allows_tokens_and_not_cookies(browser):
    asked = {"Origin": ELSEWHERE, "Access-Control-Request-Method": "POST"}
    response = browser.options("/api/v1/games", headers=asked)
    assert response["Access-Control-Allow-Origin"] == "*"
    assert "authorization" in response["Access-Control-Allow-Headers"]
    assert "csrf" not in response["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in response


def test_pages_are_not_shared_with_other_origins(browser):
    assert "Access-Control-Allow-Origin" not in browser.get("/", headers={"Origin": ELSEWHERE})


def test_a_cookie_counts_on_a_socket_only_from_this_site(own_server):
    session, page = browser_session(own_server.url), Client(own_server.url)
    table = f"/games/{session.post('/api/v1/games', json=PRACTICE).json()['id']}"
    cookie = cookie_header(session)
    for origin in (ELSEWHERE, "null", "http://127.0.0.1:1"):
        with page.socket(table, Cookie=cookie, Origin=origin) as socket:
            assert socket.act(1, "t6-c1")["code"] == "not_your_game"
    with page.socket(table, Cookie=cookie, Origin=own_server.url) as socket:
        assert socket.act(1, "t6-c1")["type"] == "ack"

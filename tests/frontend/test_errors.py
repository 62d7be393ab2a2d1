import pytest
from django.test import Client
from django.views import defaults

from tests.frontend.pages import words


def test_a_missing_page(client):
    page = client.get("/no/such/page")
    assert (page.status_code, "No such page" in words(page)) == (404, True)


def test_a_host_that_is_not_ours(client):
    page = client.get("/", headers={"Host": "example.com"})
    assert (page.status_code, "FREECELL_URL" in words(page)) == (400, True)


def test_a_form_without_its_cookie(db):
    page = Client(enforce_csrf_checks=True).post("/signin")
    assert (page.status_code, "form has expired" in words(page)) == (403, True)


def test_a_failure_is_shown_without_the_database(rf):
    assert "The fault is ours" in words(defaults.server_error(rf.get("/")))


@pytest.mark.parametrize("path", ["/play?", "/deal", "/games/"])
def test_crawlers_are_kept_from_addresses_that_start_games(client, path):
    assert f"Disallow: {path}" in client.get("/robots.txt").text.splitlines()

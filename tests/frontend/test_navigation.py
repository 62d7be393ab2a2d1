"""The site's map, and what search engines and link previews are told."""

import re
from urllib.parse import urlsplit
from urllib.robotparser import RobotFileParser

import pytest
from django.urls import resolve

from accounts.services import sign_up
from frontend import tournament_urls, urls
from frontend.navigation import LINKS, link_to
from tests.frontend.pages import links

# The header has these beside its lists.
IN_THE_HEADER = {"signin", "account", "inbox"}
# Each is one press from signing in.
BEHIND_SIGNING_IN = {"signup", "forgot-password"}
NO_DESTINATIONS = {
    *("deal", "deal/solution", "signout", "offline", "play/offline", "embed/leaderboards"),
    *("oembed", "favicon.ico", "robots.txt", "sitemap.xml", "sw.js", "manifest.webmanifest"),
}


def meta(page, name):
    return re.findall(rf'<meta (?:name|property)="{name}" content="(.*?)">', page.text)


def test_the_header_has_every_page_that_is_about_nothing_in_particular(client, db, settings):
    routes = {str(each.pattern) for each in (*urls.urlpatterns, *tournament_urls.urlpatterns)}
    pages = {route for route in routes if "<" not in route} - NO_DESTINATIONS
    linked = {resolve(urlsplit(link.address).path).route for link in LINKS}
    assert pages - linked == IN_THE_HEADER | BEHIND_SIGNING_IN
    from_signing_in = {urlsplit(to).path[1:] for to in links(client.get("/signin")).values()}
    assert from_signing_in >= BEHIND_SIGNING_IN


@pytest.mark.parametrize(
    ("path", "label"),
    [
        ("/", "Today’s deals"),
        ("/rooms/ABCD", "Live races"),
        ("/races/quick", "Quick race"),
        ("/tournaments/abc/edit", "Tournaments"),
        ("/players/Ann", None),
        ("/racesx", None),
    ],
)
def test_the_nearest_link_is_marked(path, label):
    assert getattr(link_to(path), "label", None) == label


def test_only_staff_are_shown_their_page(client, db):
    player = sign_up("Ann", "four free cells")
    client.force_login(player)
    for player.is_staff in (False, True, False):
        player.save()
        assert ('href="/staff"' in client.get("/privacy").text) == player.is_staff


def test_each_page_of_the_sitemap_may_be_listed_and_says_what_it_is(client, worker, settings):
    settings.PUBLIC_URL = site = "https://cards.example"
    robots = RobotFileParser()
    # The parser would drop a question mark that ends a rule.
    robots.parse(client.get("/robots.txt").text.replace("?", "%253F").splitlines())
    assert robots.site_maps() == [f"{site}/sitemap.xml"]
    addresses = re.findall(r"<loc>(.*?)</loc>", client.get("/sitemap.xml").text)
    assert {f"{site}/", f"{site}/variants/eight-off", f"{site}/help/races"} < set(addresses)
    titles, descriptions = set(), set()
    for address in addresses:
        page = client.get(address.removeprefix(site))
        assert (page.status_code, meta(page, "robots")) == (200, []), address
        assert robots.can_fetch("any", address)
        assert meta(page, "og:url") == [address]
        assert meta(page, "og:image")[0].startswith(f"{site}/static/")
        [title], [description] = meta(page, "og:title"), meta(page, "og:description")
        assert f"<title>{title} · " in page.text
        assert meta(page, "description") == [description]
        assert title not in titles, address
        assert description not in descriptions, address
        titles.add(title)
        descriptions.add(description)


@pytest.mark.parametrize("path", ["/account", "/inbox", "/reset/secret", "/no-such-page"])
def test_a_private_page_is_neither_listed_nor_previewed(client, guest, path):
    page = client.get(path)
    assert (meta(page, "robots"), meta(page, "og:url")) == (["noindex"], [])


def test_a_server_for_members_tells_crawlers_nothing(client, db, settings):
    settings.MEMBERS_ONLY = True
    assert client.get("/robots.txt").text.split() == ["User-agent:", "*", "Disallow:", "/"]
    assert client.get("/sitemap.xml").url.startswith("/signin")
    assert meta(client.get("/how-to-play"), "robots") == ["noindex"]
    # What a chat program shows for a link to a member's page.
    preview = client.get("/players/Ann", follow=True)
    assert (meta(preview, "og:title"), meta(preview, "robots")) == (["Sign in"], ["noindex"])

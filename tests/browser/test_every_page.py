"""Every page suits large fingers, poor sight and a screen reader, in each theme."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from frontend import tournament_urls, urls
from tests.frontend.every_page import ERROR_PAGES, NOBODYS_PAGES, PAGES, PASSWORD, furnish
from tests.support.accessibility import violations
from tests.support.browser import Visitors
from tests.support.servers import QUICK_HASHES, embedded_server

USABILITY = Path(__file__).with_name("usability.js").read_text().strip().removesuffix(";")
# axe runs in full once. After that, it needs only the rules that a theme or a screen can break.
LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "link-name"]
# Each with its size, and the rules that axe applies there in a theme.
SCREENS = {
    "a laptop at 200% zoom": (640, 400, {}),
    "a laptop": (1280, 800, {"light": None}),
    "a small phone": (320, 640, {"dark": LOOKS}),
    "a tablet": (820, 1100, {"classic": LOOKS}),
    "a tablet just wide enough for two columns": (834, 1194, {}),
    "a tablet on its side": (1024, 768, {}),
}
# They redirect, or answer with a file.
NO_PAGES = {"deal", "deal/solution", "signout", "oembed"}

_HAS_SETTLED = """() => !document.querySelector("#try-as-guest:disabled, #board:empty")"""


def test_the_list_has_every_page():
    routes = {str(each.pattern) for each in (*urls.urlpatterns, *tournament_urls.urlpatterns)}
    listed = (urlsplit(re.sub(r"{\w+}", "1", path)).path for path in (*PAGES, *NOBODYS_PAGES))
    unlisted = routes - {resolve(path).route for path in listed}
    assert {route for route in unlisted if "." not in route} == NO_PAGES


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with embedded_server(tmp_path_factory.mktemp("site"), **QUICK_HASHES) as server:
        found, visit = furnish(server), Visitors(browser, server.url)
        leader, nobody = (visit(has_touch=True, reduced_motion="reduce") for _ in range(2))
        leader.goto("/signin?next=/privacy")
        leader.get_by_label("Name", exact=True).fill(found["leader"])
        leader.get_by_label("Password", exact=True).fill(PASSWORD)
        leader.get_by_role("button", name="Sign in").click()
        leader.wait_for_url("/privacy")
        yield visit, found, {"leader": leader, "nobody": nobody}
        visit.close()


@pytest.mark.parametrize(
    ("who", "path"),
    [("leader", path) for path in (*PAGES, *ERROR_PAGES)]
    + [("nobody", path) for path in NOBODYS_PAGES],
)
def test_a_page_is_usable(site, who, path):
    visit, found, pages = site
    page, status = pages[who], ERROR_PAGES.get(path, 200)
    visit.errors.clear()
    answer = page.goto(path.format(**found))
    assert (answer.status, answer.request.redirected_from) == (status, None)
    page.wait_for_function(_HAS_SETTLED)
    faults = []
    for screen, (width, height, themes) in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"On {screen}: {fault}" for fault in page.evaluate(USABILITY)]
        for theme, rules in themes.items():
            page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
            faults += [f"In {theme}: {fault}" for fault in violations(page, rules)]
    visit.expect_errors(f"status of {status}")
    assert faults + visit.errors == []

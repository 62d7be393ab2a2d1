"""What is shared between viewers is the same for each of them, and asks no guard."""

import re

import pytest
from django.test import Client

from common.sharing import SHARED_HEADER
from game.races.dailies.schedule import DAY
from tests.frontend.crowd import daily, solo, win

BOARD = "/leaderboards?board=daily&difficulty=easy"
LIVE_PAGES = ["/", "/daily", "/races", BOARD, "/leaderboards?board=global&difficulty=easy"]
LIVE_PAGES += ["/watch"]


def live_regions(page):
    """By id, as flat lists of tags and text. A part that is the viewer's own is just its id."""
    regions, own_ids, open_tags = {}, set(), []
    for token in re.findall(r"<[^>]+>|[^<\s]+", page.text[page.text.index("<main") :]):
        if token.startswith("</"):
            open_tags.pop() if open_tags else None
        elif token.startswith("<") and not re.match(r"<(input|img|br|hr)\b|.*/>$", token):
            found = re.search(r' id="(.*?)"', token)
            open_tags.append(found and found[1])
            own_ids |= {open_tags[-1]} if "data-own" in token else set()
            regions |= {open_tags[-1]: []} if "data-live" in token else {}
        for region in regions.keys() & open_tags:
            regions[region].append((tuple(filter(None, open_tags)), token))
    return regions, own_ids


@pytest.mark.parametrize("path", LIVE_PAGES)
def test_a_players_page_differs_from_the_shared_one_only_in_its_own_parts(
    client, guest, new_guest, path
):
    win(daily(new_guest()), 100)
    win(daily(guest), 200)
    win(solo(guest), 100)
    solo(guest)
    own, shared = client.get(path), Client().get(path)
    assert (SHARED_HEADER in own, SHARED_HEADER in shared) == (False, True)
    assert not shared.cookies

    (mine, own_ids), (everyones, nobodys_ids) = live_regions(own), live_regions(shared)

    def common(regions):
        return [
            token for tokens in regions.values() for ids, token in tokens if not own_ids & {*ids}
        ]

    assert not nobodys_ids
    assert common(mine)
    assert common(mine) == common(everyones)


def test_a_page_that_names_a_deal_is_not_shared(client, new_guest, clock):
    game = win(daily(new_guest()), 100)
    clock.shift(2 * DAY)
    for path in (
        f"/daily/{game.day}",
        f"{BOARD}&date={game.day}",
        "/leaderboards?board=deal&deal=1",
    ):
        page = client.get(path)
        assert (page.status_code, SHARED_HEADER in page) == (200, False), path


def test_the_home_pages_figures_are_reused_for_a_moment_but_never_a_players_own(
    client, guest, clock, settings
):
    settings.SHARED_SECONDS = 1
    clock.shift(DAY * 400)
    client.force_login(guest)
    assert "Resume" not in client.get("/").text
    daily(guest)
    at_once = client.get("/").text
    assert "Resume Easy" in at_once
    assert "1 started" not in at_once
    assert "Resume" not in Client().get("/").text
    clock.shift(1)
    assert "1 started" in client.get("/").text

"""Every leaderboard, among a club or those whom the viewer follows."""

import csv
from io import StringIO

import pytest
from django.test import Client
from django.utils import timezone

from common.sharing import SHARED_HEADER
from game.social.clubs.joining import join_club, leave_club
from game.social.clubs.running import found_club
from game.social.friends.ties import follow
from leaderboards.queries import QUERIES
from tests.frontend.pages import links, words
from tests.leaderboards.records import Records

FASTEST_FIRST = ("ann", "bob", "cat", "dan")


@pytest.fixture
def records(db, clock):
    records = Records()
    for place, name in enumerate(FASTEST_FIRST):
        records.win(name, time_ms=100_000 + place)
        records.win(name, time_ms=100_000 + place, days_ago=2)
    return records


@pytest.fixture
def slug(records):
    """Bob and Dan's club, which Ann has left. Dan also follows Cat."""
    (ann, bob, cat, dan), now = map(records.player, FASTEST_FIRST), timezone.now()
    club, _ = found_club(bob, now, name="Lunch League", private=False)
    for member in (ann, dan):
        join_club(club.slug, member, now)
    leave_club(club.slug, ann, now)
    follow(dan, cat, now)
    return club.slug


def browser(records, name):
    client = Client()
    client.force_login(records.player(name))
    return client


@pytest.mark.parametrize("kind", QUERIES)
def test_every_board_is_narrowed_in_every_form(records, slug, kind, monkeypatch):
    """Each board is given the daily's rows, so that one added later is covered too."""
    daily = QUERIES["daily"].board(QUERIES["daily"].read({}), None, timezone.now())
    monkeypatch.setattr(QUERIES[kind], "board", lambda *_: daily)
    required = {"deal": 1} if kind == "deal" else {}
    for narrowing, expected in (
        ({"club": slug}, ["bob", "dan"]),
        ({"following": "true"}, ["cat", "dan"]),
        ({"club": slug, "following": "true"}, ["dan"]),
    ):
        board = records.board(kind, "dan", **required, **narrowing, limit=1)
        assert [(row["rank"], row["username"]) for row in board["results"]] == [(1, expected[0])]
        assert board["me"]["rank"] == board["total"] == len(expected)
        sheet = records.get(f"/leaderboards/{kind}.csv", "dan", **required, **narrowing)
        rows = csv.DictReader(StringIO(sheet.getvalue().decode()))
        assert [row["username"] for row in rows] == expected


@pytest.mark.parametrize("kind", ["daily", "global", "streaks"])
def test_a_narrowed_board_pages_and_finds(records, slug, kind):
    first = records.board(kind, club=slug, limit=1)
    assert [row["rank"] for row in records.get(first["next"]).json()["results"]] == [2]
    assert records.names(kind, club=slug, around="dan") == ["bob", "dan"]
    assert records.get(f"/leaderboards/{kind}", club=slug, around="ann").status_code == 404
    assert records.get(f"/leaderboards/{kind}", following="true").status_code == 401


def test_a_narrowed_page_is_never_anyone_elses(records, slug, client, settings):
    settings.SHARED_SECONDS = 60
    assert SHARED_HEADER in client.get("/leaderboards?board=global")
    assert SHARED_HEADER not in client.get(f"/leaderboards?board=global&club={slug}")
    for viewer, expected in (("dan", ["cat", "dan"]), ("ann", ["ann"])):
        page = browser(records, viewer).get("/leaderboards?board=daily&following=true")
        assert [row["username"] for row in page.context["rows"]] == expected
        assert [row["username"] for row in page.context["champions"]] == expected[:1]
        assert "Embed" not in words(page)


def test_the_choice_is_kept_from_board_to_board(records, slug):
    dan = browser(records, "dan")
    page = dan.get(links(dan.get("/leaderboards"))["Lunch League"])
    page = dan.get(links(page)["Daily"])
    assert [row["username"] for row in page.context["rows"]] == ["bob", "dan"]
    assert f"club={slug}" in links(page)["Download as CSV"]
    assert len(dan.get(links(page)["Everyone"]).context["rows"]) == 4

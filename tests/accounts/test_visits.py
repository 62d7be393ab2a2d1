"""Which guests are purged, and what counts as a visit."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.handshake import identify
from accounts.models import User
from tests.accounts.browsers import become_guest, kept_cookies


@pytest.fixture
def left_after(worker, clock):
    def wait(days):
        clock.shift(timedelta(days=days))
        worker.call("results.sweep_games")
        worker.call("analysis.purge_guests")
        return set(User.objects.values_list("username", flat=True))

    return wait


def names(*players):
    return {player.username for player in players}


def test_how_long_a_guest_is_kept_depends_on_how_far_they_got(new_player, ann, left_after):
    idle, looked, gave_up, moved, undid, winner, loser = (new_player() for _ in range(7))
    looked.start("daily")
    gave_up.act(gave_up.start(deal=1), "pause", "resume", "resign")
    moved.act(moved.start("daily"), "t1-c1")
    undid.act(undid.start(deal=1), "t1-c1", "undo")
    winner.win(winner.start(deal=1))
    loser.act(loser.start(deal=1), "t1-c1", "resign")

    for_good = names(ann, winner, loser)
    for_a_year = for_good | names(moved, undid)
    assert left_after(30) == for_a_year | names(idle, looked, gave_up)
    assert left_after(1) == for_a_year
    assert left_after(334) == for_a_year
    assert left_after(1) == for_good
    assert left_after(1000) == for_good


@pytest.fixture(params=["page", "token", "cookie socket", "token socket", "open socket"])
def visit(request, client, worker, clock):
    """The only guest, by one way in."""
    become_guest(client)
    cookie = "; ".join(f"{name}={value}" for name, value in kept_cookies(client).items())
    made = client.post("/api/v1/tokens", {"name": "Bot", "scope": "play"}, "application/json")
    token = f"Token {made.json()['token']}"
    by_token = {"headers": [(b"authorization", token.encode())]}
    return {
        "page": lambda: client.get("/how-to-play"),
        "token": lambda: client.get("/api/v1/me", headers={"Authorization": token}),
        "cookie socket": lambda: identify({"headers": [(b"cookie", cookie.encode())]}),
        "token socket": lambda: identify(by_token),
        "open socket": identify(by_token).still_valid,
    }[request.param]


def test_a_visit_puts_off_the_purge_and_is_written_once_a_day(visit, left_after, clock):
    left_after(29)
    with CaptureQueriesContext(connection) as queries:
        visit()
    assert sum('UPDATE "accounts_user"' in query["sql"] for query in queries) == 1
    clock.shift(timedelta(hours=11))
    with CaptureQueriesContext(connection) as queries:
        visit()
    assert [query["sql"] for query in queries if not query["sql"].startswith("SELECT")] == []
    assert len(left_after(30)) == 1
    assert left_after(1) == set()


def test_a_read_only_token_is_no_visit(player, left_after):
    player.adopt({"username": player.username} | player.post("/tokens", name="Stats").json())
    left_after(29)
    assert player.get("/me").status_code == 200
    assert left_after(2) == set()

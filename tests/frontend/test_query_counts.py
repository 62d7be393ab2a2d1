"""The main pages make a fixed number of queries, however many have played."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from tests.races.racing import ok, open_room, race_in

QUERIES = {
    "/": 19,
    "/daily": 27,
    "/races": 11,
    "/leaderboards?board=daily": 16,
    "/leaderboards?board=global": 10,
    "/leaderboards": 7,
    # A look-up for each rule set and record, at most once a second.
    "/watch": 93,
    "/records": 9,
    "/tour": 3,
    "/win-streak": 6,
    "/players/{name}": 32,
    "/games/{game}": 5,
    "/games/{game}/replay": 9,
    "/races/{race}": 6,
    "{room}": 7,
    "/api/v1{room}": 10,
    "/api/v1/games/{game}": 4,
    "/api/v1/races/{race}": 5,
}


@pytest.mark.parametrize("crowd", [2, 5])
def test_queries_per_page(new_player, client, crowd):
    host, *others = players = [new_player() for _ in range(crowd)]
    room = open_room(*players, listed=True)
    for racer, game in zip(players, race_in(room, *players), strict=True):
        racer.act(game, "t1-c1", "resign")
    ok(host.get(room))
    for player in (*others, host):
        won = player.win(player.start("daily"))
    client.force_login(User.objects.get(username=host.username))

    def queries(path):
        address = path.format(name=host.username, game=won["id"], race=won["race"], room=room)
        client.get(address)  # The first visit also notes that the player was there.
        with CaptureQueriesContext(connection) as made:
            assert client.get(address).status_code == 200
        return len(made)

    assert {path: queries(path) for path in QUERIES} == QUERIES


def test_the_home_page_costs_a_player_only_what_they_use(new_player, client, settings):
    player, friend = new_player(), new_player()
    client.force_login(User.objects.get(username=player.username))
    # What everyone sees is read once, as on a running server.
    settings.SHARED_SECONDS = 1

    def queries():
        client.get("/")
        with CaptureQueriesContext(connection) as made:
            assert client.get("/").status_code == 200
        return len(made)

    counts = {"nothing yet": queries()}
    player.start("solo")
    counts["a game"] = queries()
    ok(player.post(f"/players/{friend.username}/follow"))
    counts["friends"] = queries()
    friend.post("/challenges", username=player.username)
    counts["a challenge"] = queries()
    player.win(player.start(deal=1))
    counts["the tour"] = queries()
    assert counts == {
        "nothing yet": 4,
        "a game": 6,
        "friends": 9,
        "a challenge": 10,
        "the tour": 12,
    }

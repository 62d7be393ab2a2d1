"""The main pages make a fixed number of queries, however many have played."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from tests.races.racing import ok, open_room, race_in

QUERIES = {
    "/": 17,
    "/daily": 26,
    "/races": 10,
    "/leaderboards?board=daily": 14,
    "/leaderboards?board=global": 8,
    "/leaderboards": 5,
    # A look-up for each rule set and record, at most once a second.
    "/watch": 92,
    "/records": 8,
    "/players/{name}": 25,
    "/games/{game}": 4,
    "/games/{game}/replay": 8,
    "/races/{race}": 5,
    "{room}": 6,
    "/api/v1{room}": 9,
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

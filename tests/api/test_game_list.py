"""`GET /games`, as pages and as a stream."""

import json
import zlib
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.managing import set_banned
from accounts.models import User
from game.play.models import Game, Status
from game.play.verification.rulings import clear_win
from tests.api.helpers import departures, shows_cards
from tests.leaderboards.records import Records
from tests.races.racing import ok, open_room, race_in
from tests.support.effort import effort_of
from tests.support.players import error_of
from tests.support.threads import at_once

LINES = {"Accept": "application/x-ndjson"}


def listed(viewer, **query):
    return [row["id"] for row in ok(viewer.get("/games", **query))["results"]]


def stream(viewer, **query):
    response = viewer.http.get("/api/v1/games", query, headers=LINES)
    assert response["Content-Type"] == "application/x-ndjson"
    return [json.loads(line) for line in response.getvalue().splitlines()]


def streamed(viewer, **query):
    return [replay["id"] for replay in stream(viewer, **query)]


def lose(player, mode="practice", **options):
    game = player.start(mode, **options)
    player.clock.shift(timedelta(seconds=1))
    return ok(player.act(game, "t1-c1", "resign"))


@pytest.fixture
def records(worker, clock):
    return Records()


def test_each_filter_narrows_the_list_and_the_stream(records, nobody):
    games = [
        records.win("ann", days_ago=5),
        records.game("ann", Status.LOST, mode="solo", rules="hard", days_ago=4),
        records.win("bob", mode="quick", rules="easy", days_ago=3),
        records.win("bob", mode="room", rules="double", days_ago=2),
        records.game("bob", Status.REJECTED, mode="practice", days_ago=1),
    ]
    for status in (Status.PLAYING, Status.VERIFYING):
        records.game("ann", status, mode="practice")
    records.game("ann", Status.LOST, mode="solo", moves=0)
    records.win("ann", mode="practice", origin="watched")

    for query, expected in [
        ({}, [4, 3, 2, 1, 0]),
        ({"player": "ANN"}, [1, 0]),
        ({"player": records.player("bob").public_id, "status": "won"}, [3, 2]),
        ({"race": games[0].race_id}, [0]),
        ({"mode": "race"}, [3, 2]),
        ({"difficulty": "medium"}, [4, 0]),
        ({"variant": "freecell"}, [4, 2, 1, 0]),
        ({"variant": "freecell", "difficulty": "hard"}, [1]),
        ({"variant": "double"}, [3]),
        ({"status": "lost"}, [1]),
        ({"since": "2027-03-05", "until": "2027-03-06"}, [1]),
        ({"since": "2027-03-07T14:00:00+02:00"}, [4, 3]),
        ({"until": "2027-03-05T12:00:00Z"}, [0]),
    ]:
        wanted = [games[index].pk for index in expected]
        assert (listed(nobody, **query), streamed(nobody, **query)) == (wanted, wanted), query


@pytest.mark.parametrize(
    ("query", "refusal"),
    [
        ({"player": "Nobody"}, (404, "not_found")),
        ({"race": "missing"}, (404, "not_found")),
        ({"status": "playing"}, (400, "invalid")),
        ({"since": "yesterday"}, (400, "invalid")),
        ({"until": "0001-01-01T00:00:00+14:00"}, (400, "invalid")),
        ({"variant": "klondike"}, (400, "unknown_variant")),
    ],
)
def test_a_bad_filter_is_refused_before_any_line_is_sent(nobody, query, refusal):
    assert error_of(nobody.get("/games", **query)) == refusal
    assert error_of(nobody.http.get("/api/v1/games", query, headers=LINES)) == refusal


def test_games_begun_at_one_moment_come_once_each(records, nobody, monkeypatch):
    monkeypatch.setattr("game.play.api.game_list.READ_TOGETHER", 2)
    ids = sorted((records.win("ann", mode="solo").pk for _ in range(5)), reverse=True)
    assert streamed(nobody, limit=1) == ids
    page, seen = {"next": "/api/v1/games?limit=2"}, []
    while page["next"]:
        page = ok(nobody.http.get(page["next"]))
        seen += [row["id"] for row in page["results"]]
    assert seen == ids


def test_each_line_is_the_games_replay_and_can_be_imported(player, nobody):
    player.win(player.start("solo"), undos=1)
    lose(player, board=lose(player, deal=1)["start"])
    replays = stream(nobody)
    assert [replay["status"] for replay in replays] == ["lost", "lost", "won"]
    page = nobody.get("/games")
    assert departures("GET", "/games", page) == []
    assert "Accept" in page["Vary"].split(", ")
    for replay, row in zip(replays, page.json()["results"], strict=True):
        assert replay == ok(nobody.get(f"/games/{replay['id']}/replay"))
        assert row.pop("guarded") is False
        assert row.items() <= replay.items()
        assert player.post("/imports", replay=replay).status_code == 202


def test_a_guarded_deal_is_listed_but_not_shown(player, rival, nobody, clock):
    won = player.win(player.start("daily"))
    lost = lose(rival, "daily")
    # The winner may practise it, by its number or by its cards.
    again = [lose(player, deal=won["deal"]), lose(player, board=won["start"])]
    everything = [game["id"] for game in (*reversed(again), lost, won)]

    rows = ok(nobody.get("/games"))["results"]
    assert [(row["id"], row["deal"], row["guarded"]) for row in rows] == [
        (game_id, None, True) for game_id in everything
    ]
    assert stream(nobody) == []
    [own] = stream(rival)
    assert (own["id"], own["deal"]) == (lost["id"], None)
    assert shows_cards(json.dumps(own), won["start"])
    assert streamed(player) == everything
    clock.shift(timedelta(hours=13))
    assert streamed(nobody) == everything


def test_a_read_token_gets_what_only_its_owner_may_see(player, nobody, new_player):
    held = player.win(player.start("solo"), seconds=1)
    attempt = lose(player, "daily")
    program = new_player(guest=False)
    program.adopt({"username": ""} | ok(player.post("/tokens", name="Stats", scope="read")))
    own = stream(program, player=ok(program.get("/me"))["player"])
    assert {game["id"]: game["flagged"] for game in own} == {held["id"]: True, attempt["id"]: False}
    assert (listed(nobody), streamed(nobody)) == ([attempt["id"]], [])
    clear_win(Game.objects.get(pk=held["id"]))
    assert streamed(nobody) == [held["id"]]


def test_an_unlisted_rooms_games_are_for_its_members(player, rival, nobody):
    games = race_in(open_room(player, rival), player, rival)
    race, ids = games[0]["race"], {game["id"] for game in games}
    ok(rival.act(games[1], "resign"))
    assert (listed(player, race=race), streamed(player, race=race)) == ([games[1]["id"]], [])
    player.win(games[0])
    assert set(streamed(rival, race=race)) == ids
    assert streamed(rival) == [games[1]["id"]]
    assert listed(nobody) == listed(nobody, player=player.username) == streamed(nobody) == []
    assert error_of(nobody.get("/games", race=race)) == (404, "not_found")


def test_a_rooms_go_at_the_daily_lists_only_its_own_racers(player, rival, new_player):
    outsider = lose(new_player(), "daily")
    room = open_room(player, rival, daily=True)
    attempt = ok(player.act(race_in(room, player, rival)[0], "t1-c1", "resign"))
    assert listed(rival, race=ok(rival.get(room))["race"]["id"]) == [attempt["id"]]
    assert listed(rival, race=attempt["race"]) == [attempt["id"], outsider["id"]]


def test_a_banned_players_games_leave_even_a_stream_under_way(records, nobody, monkeypatch):
    monkeypatch.setattr("game.play.api.game_list.READ_TOGETHER", 1)
    kept = [records.win("ann", mode="solo", days_ago=days).pk for days in (1, 3)]
    records.win("cheat", mode="solo", days_ago=2)
    chunks = iter(nobody.http.get("/api/v1/games", headers=LINES))
    first = next(chunks)
    set_banned(User.objects.get(username="cheat"), True)
    assert [json.loads(line)["id"] for line in (first, *chunks)] == listed(nobody) == kept


def test_chunks_are_small_even_compressed_and_any_thread_can_make_one(records, nobody, monkeypatch):
    monkeypatch.setattr("game.play.histories.GAMES_PER_STEP", 2)
    for _ in range(5):
        records.win("ann", mode="solo")
    chunks = iter(nobody.http.get("/api/v1/games", headers=LINES | {"Accept-Encoding": "gzip"}))
    unpacking, lines = zlib.decompressobj(16 + zlib.MAX_WBITS), []
    while (chunk := at_once(lambda: next(chunks, None))[0]) is not None:
        lines.append(unpacking.decompress(chunk).count(b"\n"))
    assert (lines, unpacking.eof) == ([2, 2, 1, 0], True)


def test_the_guard_is_asked_once_for_a_whole_daily(player, new_player):
    player.win(player.start("daily"))

    def queries_after(entrants):
        for _ in range(entrants):
            lose(new_player(), "daily")
        with CaptureQueriesContext(connection) as queries:
            stream(player)
        return len(queries)

    assert queries_after(1) == queries_after(4)


# PostgreSQL plans by statistics, and rightly sorts so few rows.
@pytest.mark.sqlite
@pytest.mark.parametrize(
    "query", [{}, {"difficulty": "medium"}, {"player": "ann"}, {"mode": "solo", "status": "won"}]
)
@pytest.mark.usefixtures("new_tables")
def test_a_page_costs_no_more_for_the_games_behind_it(records, nobody, query):
    def effort_with(days):
        for days_ago in days:
            records.game("ann", Status.WON, mode="solo", days_ago=days_ago, stars=3)
        return effort_of(partial(listed, nobody, limit=3, **query))

    assert effort_with(range(10)) * 1.3 > effort_with(range(10, 80))

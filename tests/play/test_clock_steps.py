import time
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from common import server_time
from game.play.log.clock_steps import distrust_open_games
from game.play.models import Game
from tests.races.racing import count_down, open_room, quick_race, race_of, sign_up

HOUR = timedelta(hours=1)


@pytest.fixture
def step(clock, monkeypatch):
    """Moves the system's clock, with no time passing."""
    stepped = []
    monkeypatch.setattr(server_time, "uptime", lambda: time.time() - sum(stepped))

    def step(by):
        stepped.append(by.total_seconds())
        clock.shift(by)

    return step


def test_a_step_is_followed_only_once_it_has_lasted(step, clock):
    began = server_time.now()
    for _ in range(2):
        step(-HOUR)
        server_time.now()
        clock.shift(timedelta(seconds=59))
    assert (server_time.now() - began, server_time.clock.steps) == (timedelta(seconds=118), 0)
    clock.shift(timedelta(seconds=1))
    assert (server_time.now(), server_time.clock.steps) == (timezone.now(), 1)


def test_a_brief_step_forward_ends_no_game_and_lifts_no_guard(player, step, clock, worker):
    daily = player.start("daily")
    step(timedelta(days=40))
    worker.call("results.sweep_games")
    assert (player.game(daily)["status"], player.game(daily)["deal"]) == ("playing", None)
    clock.shift(timedelta(seconds=15))
    step(timedelta(days=-40))
    assert player.win(daily, seconds=37)["time_ms"] == 52_000


def test_a_game_that_is_ahead_of_the_clock_wins_with_no_time(player, rival, clock):
    rival.win(rival.start("daily"), seconds=40)
    daily = player.start("daily")
    clock.shift(timedelta(seconds=22))
    player.act(daily, "t1-c1")
    clock.shift(-HOUR)
    won = player.win(daily, seconds=30)

    assert (won["status"], won["time_ms"], won["flagged"]) == ("won", None, False)
    assert player.get("/leaderboards/daily").json()["me"]["rank"] == 2
    results = player.get("/daily/results").json()["dailies"][1]
    assert (results["spread"]["median_ms"], results["me"]["time_ms"]) == (40_000, None)
    assert "0:00" not in results["me"]["share_text"]


def test_a_race_runs_on_unrated_and_never_returns_to_its_countdown(player, rival, clock):
    games = quick_race(sign_up(player), sign_up(rival))
    clock.shift(-HOUR)
    assert player.game(games[0])["starts_in_ms"] == 0
    assert race_of(player, games[0])["phase"] == "racing"
    distrust_open_games()
    player.win(games[0])
    rival.win(games[1])
    assert race_of(player, games[0])["standings"]["ratings"] == []


def test_resigning_in_the_countdown_is_no_step_of_the_clock(player, rival):
    games = count_down(open_room(player, rival), player, rival)
    resigned = player.act(games[0], "resign").json()
    assert not Game.objects.filter(clock_stepped=True).exists()
    assert (resigned["status"], player.game(games[0])["start"]) == ("lost", None)


def test_every_page_shows_a_win_that_has_no_time(player, client):
    daily = player.start("daily")
    distrust_open_games()
    assert player.win(daily)["time_ms"] is None
    client.force_login(User.objects.get())
    pages = ("/", "/daily", "/leaderboards", "/leaderboards?board=global", "/races")
    own = (f"/players/{player.username}", f"/games/{daily['id']}/replay")
    assert {client.get(path).status_code for path in (*pages, *own)} == {200}
    assert "1 started · 1 won" in client.get("/daily").text

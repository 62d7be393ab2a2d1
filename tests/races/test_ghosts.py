from datetime import timedelta

import pytest

from accounts.models import User
from game.play.models import Game
from tests.races.racing import ok
from tests.support.players import error_of
from tests.support.winning import winning_steps


def ghosts(player, game):
    return ok(player.get(f"/games/{game['id']}/ghosts"))["ghosts"]


def named(player, game):
    return [(ghost["kind"], ghost["username"]) for ghost in ghosts(player, game)]


def test_a_new_server_offers_the_pacer_and_no_players(player):
    for game in (ok(player.post("/ghost-races", difficulty="easy")), player.start("daily")):
        [pacer] = ghosts(player, game)
        assert (pacer["kind"], pacer["username"], pacer["game"]) == ("pacer", None, None)
        assert (pacer["track"][0], pacer["track"][-1]) == ([0, 0], [pacer["time_ms"], 52])


def test_a_ghost_race_follows_a_real_run_at_its_own_pace(player, rival, clock):
    solo = rival.start("solo", difficulty="easy")
    *steps, finish = winning_steps(solo)
    clock.shift(timedelta(seconds=50))
    home = sum(map(len, ok(rival.act(solo, *steps))["board"]["foundations"]))
    clock.shift(timedelta(seconds=40))
    rival.act(solo, finish)
    rival.worker.run("results.")

    game = ok(player.post("/ghost-races", difficulty="easy"))
    assert (game["mode"], game["start"]) == ("practice", solo["start"])
    [ghost] = ghosts(player, game)
    assert (ghost["username"], ghost["game"], ghost["time_ms"]) == (rival.username, None, 90_000)
    assert [point[1] for point in ghost["track"] if point[0] < 90_000][-1] == home
    assert ghost["track"][-1] == [90_000, 52]

    player.act(game, "resign")
    assert ghosts(player, game)[0]["game"] == solo["id"]
    another = ok(player.post("/ghost-races", difficulty="easy"))
    assert named(player, another) == [("pacer", None)]


def test_a_paused_win_is_no_ghost(player, rival):
    solo = rival.start("solo")
    rival.act(solo, "pause", "resume")
    rival.win(solo)
    assert named(player, ok(player.post("/ghost-races"))) == [("pacer", None)]
    assert player.post("/ghost-races", game=solo["id"]).status_code == 404
    assert "/beat/" not in player.http.get(f"/games/{solo['id']}/replay").text


@pytest.mark.parametrize("doubt", ["flagged", "removed", "banned", "bot"])
def test_a_doubtful_run_is_no_ghost(player, accounts, doubt):
    [runner] = accounts(1)
    run = runner.win(runner.start("solo"))
    haunted = ok(player.post("/ghost-races", game=run["id"]))
    games, users = Game.objects.filter(pk=run["id"]), User.objects.filter(is_guest=False)
    rows, change = {
        "flagged": (games, {"flag_reason": "Too fast."}),
        "removed": (games, {"status": "rejected", "stars": None, "time_ms": None}),
        "banned": (users, {"is_active": False}),
        "bot": (users, {"is_bot": True}),
    }[doubt]
    rows.update(**change)
    assert ghosts(player, haunted) == []
    assert error_of(player.post("/ghost-races", game=run["id"])) == (404, "no_such_run")


def test_a_dailys_ghosts_are_a_spread_of_the_runs_before_yours(player, new_player):
    for seconds in (300, 100, 200, 400):
        runner = new_player()
        runner.win(runner.start("daily", difficulty="easy"), seconds)
    game = player.start("daily", difficulty="easy")
    late = new_player()
    late.win(late.start("daily", difficulty="easy"), 60)
    assert [ghost["time_ms"] for ghost in ghosts(player, game)] == [100_000, 300_000, 400_000]

    player.act(game, "resign")
    assert [ghost["game"] for ghost in ghosts(player, game)] == [None] * 3
    stranger = new_player()
    assert ok(stranger.post("/ghost-races", difficulty="easy"))["start"] != game["start"]


def test_beating_a_run_of_todays_daily_is_the_one_attempt(player, rival, new_player):
    run = rival.win(rival.start("daily", difficulty="easy"))
    game = ok(player.post("/ghost-races", game=run["id"]))
    assert (game["mode"], game["deal"]) == ("daily", None)
    assert player.post("/ghost-races", game=run["id"]).json()["id"] == game["id"]
    assert named(player, game) == [("run", rival.username)]

    player.win(game)
    again = ok(player.post("/ghost-races", game=run["id"]))
    assert again["mode"] == "practice"
    assert set(named(player, again)) == {("run", rival.username), ("best", player.username)}

    loser = new_player()
    loser.act(loser.start("daily", difficulty="easy"), "resign")
    assert error_of(loser.post("/ghost-races", game=run["id"])) == (403, "guarded")


def test_practice_is_against_your_own_best(player):
    first = player.start(deal=1)
    assert ghosts(player, first) == []
    player.win(first, 90)
    player.win(player.start(deal=1), 150)
    [best] = ghosts(player, player.start(deal=1))
    assert (best["kind"], best["time_ms"]) == ("best", 90_000)

from datetime import timedelta

from game import solver
from game.play.models import Game
from tests.support.players import error_of
from tests.support.winning import winning_steps


def test_time_runs_from_the_reveal_to_the_winning_action(player, clock):
    game = player.start("solo")
    clock.shift(timedelta(milliseconds=1004))
    assert player.game(game)["elapsed_ms"] == 1004
    won = player.win(game, seconds=60)
    clock.shift(timedelta(hours=1))
    assert won["time_ms"] == player.game(game)["elapsed_ms"] == 61_004


def test_the_search_for_a_deal_is_not_on_the_clock(player, clock, monkeypatch):
    def slow_draw(rules, draw=solver.draw_winnable):
        clock.shift(timedelta(seconds=8))
        return draw(rules)

    monkeypatch.setattr(solver, "draw_winnable", slow_draw)
    assert player.win(player.start("solo"), seconds=60)["time_ms"] == 60_000


def test_a_pause_stops_the_clock_and_the_time_limit(player, clock):
    game = player.start("solo", time_limit_ms=100_000)
    clock.shift(timedelta(seconds=30))
    player.act(game, "pause")
    clock.shift(timedelta(hours=2))
    assert player.act(game, "t1-c1").json()["error"]["reason"] == "paused"
    resumed = player.act(game, "resume").json()
    assert (resumed["elapsed_ms"], resumed["remaining_ms"]) == (30_000, 70_000)
    assert player.win(game, seconds=60)["time_ms"] == 90_000


def test_an_action_past_the_time_limit_is_too_late(player, clock):
    game = player.start(deal=1, time_limit_ms=600_000)
    clock.shift(timedelta(milliseconds=599_999))
    assert player.act(game, "t1-c1").status_code == 200
    clock.shift(timedelta(milliseconds=1))
    assert error_of(player.act(game, "t2-c2", seq=2)) == (409, "game_over")
    lost = player.game(game)
    assert (lost["status"], lost["actions"][-1], lost["elapsed_ms"]) == ("lost", "timeout", 600_000)


def test_the_sweeper_ends_an_abandoned_daily_but_a_solo_waits_for_its_player(player, worker, clock):
    daily, solo = player.start("daily"), player.start("solo")
    player.act(solo, "t1-c1", "pause")
    clock.shift(timedelta(days=100))
    worker.call("results.sweep_games")
    statuses = dict(Game.objects.values_list("pk", "status"))
    assert statuses == {daily["id"]: "lost", solo["id"]: "playing"}
    player.act(solo, "resume")
    assert player.win(solo)["time_ms"] == 120_000


def test_moves_that_arrive_with_their_resume_are_not_too_fast(player, worker, clock):
    solo = player.start("solo")
    player.act(solo, "pause")
    clock.shift(timedelta(minutes=3))
    player.act(solo, "resume", *winning_steps(solo))
    worker.run("results.")
    assert (player.game(solo)["status"], player.game(solo)["flagged"]) == ("won", False)
    assert player.get("/leaderboards/global").json()["me"]["time_ms"] is None


def test_a_pause_of_no_length_excuses_no_speed(player):
    solo = player.start("solo")
    player.act(solo, "pause", "resume")
    assert player.win(solo, seconds=2)["flagged"]


def test_a_log_never_runs_backwards(player, clock):
    game = player.start(deal=1)
    clock.shift(timedelta(seconds=5))
    player.act(game, "t1-c1")
    clock.shift(timedelta(seconds=-9))
    player.act(game, "undo")
    timed = player.get(f"/games/{game['id']}/replay").json()["actions"]
    assert [entry["at_ms"] for entry in timed] == [5000, 5000]

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.moderation.models import Landmark
from game.play import jobs
from game.play.models import Deal, Game, LogEntry
from game.play.verification.judging import verify_games
from leaderboards.models import Result
from tests.support.players import error_of
from tests.support.processes import eventually
from tests.support.winning import winning_steps


@pytest.mark.parametrize(("undos", "stars"), [(0, 3), (1, 2), (3, 2), (4, 1)])
def test_a_win_is_scored_from_its_log(player, undos, stars):
    won = player.win(player.start("solo"), undos=undos)
    assert (won["status"], won["stars"], won["flagged"]) == ("won", stars, False)


def test_a_win_waits_for_the_worker_and_counts_once(player, worker):
    game = player.start(deal=1)
    waiting = player.act(game, *winning_steps(game)).json()
    assert (waiting["status"], waiting["stars"]) == ("verifying", None)
    verify_games([game["id"]])
    worker.run()
    won = player.game(game)
    assert won["status"] == "won"
    assert 52 < won["par"] < 110
    assert Result.objects.count() == 1


def test_the_worker_trusts_only_the_deal_and_the_log(player, worker):
    tampered, padded = player.start(deal=1), player.start(deal=1)
    moves = player.act(padded, *winning_steps(padded)).json()["moves"]
    player.act(tampered, *winning_steps(tampered))
    LogEntry.objects.filter(game=tampered["id"], seq=1).update(action="t1-f")
    Game.objects.filter(pk=padded["id"]).update(moves=1)
    worker.run("results.")

    rejection = player.game(tampered)["rejection"]
    assert (rejection["seq"], rejection["reason"]) == (1, "not_next_home")
    assert [(result.game_id, result.moves) for result in Result.objects.all()] == [
        (padded["id"], moves)
    ]


def test_the_sweeper_finds_a_win_whose_task_was_lost(player, worker, clock):
    game = player.start(deal=1)
    player.act(game, *winning_steps(game))
    worker.queued.clear()
    clock.shift(timedelta(seconds=30))
    worker.call("results.sweep_games")
    worker.run()
    assert player.game(game)["status"] == "won"


def test_sweeps_do_not_multiply_a_submission_that_waits_for_the_solver(player, worker, clock):
    player.post("/submissions", deal=1, solution="t1-c1")
    for _ in range(3):
        clock.shift(timedelta(seconds=10))
        worker.call("results.sweep_games")
        worker.run("results.")
    assert [job for job, _ in worker.queued].count("analysis.judge_unfinished") == 1
    worker.queued.clear()
    worker.call("analysis.sweep_deals")
    worker.run()
    assert Game.objects.get().status == "lost"


@pytest.mark.parametrize("seconds", [1, 9.999])
def test_implausible_speed_is_flagged_and_explained_to_the_owner(player, rival, seconds):
    won = player.win(player.start("solo"), seconds=seconds)
    assert (won["status"], won["flagged"]) == ("won", True)
    assert "10 seconds" in won["flag_reason"]
    assert rival.game(won)["flag_reason"] is None
    assert player.get("/leaderboards/global").json()["results"] == []


def test_speed_is_also_judged_per_move(player):
    game = player.start("solo")
    player.act(game, *["t1-c1", "undo"] * 44)
    assert "250 ms" in player.win(game, seconds=11)["flag_reason"]
    assert not player.win(player.start(deal=1), seconds=1)["flagged"]


def submit(player, worker, **body):
    response = player.post("/submissions", **body)
    assert (response.status_code, response.json()["status"]) == (202, "verifying")
    worker.run()
    return player.game(response.json())


def test_a_submitted_win_is_untimed_practice(player, worker):
    solution = "\r\n".join(winning_steps(player.start(deal=2))).upper()
    won = submit(player, worker, deal=2, solution=solution)
    assert (won["status"], won["mode"], won["stars"], won["time_ms"]) == (
        "won",
        "practice",
        3,
        None,
    )
    assert won["par"] <= won["moves"]
    assert player.get("/leaderboards/deal", deal=2).json()["me"]["moves"] == won["moves"]
    assert player.get("/leaderboards/global").json()["results"] == []


def test_submitted_actions_keep_their_assists_and_their_pace(player, worker):
    steps = winning_steps(player.start(deal=2))
    won = submit(player, worker, deal=2, actions=[{"action": "hint", "at_ms": 700}, *steps])
    assert won["stars"] == 2
    assert player.get(f"/games/{won['id']}/replay").json()["actions"][1]["at_ms"] == 700


@pytest.mark.parametrize("solution", ["t1-c1 t2-c2 t3-c1", "1a 2b 3a"])
def test_an_illegal_submission_names_the_move_and_the_reason(player, worker, solution):
    rejected = submit(player, worker, deal=1, solution=solution)
    assert rejected["status"] == "rejected"
    assert rejected["rejection"] == {
        "seq": 3,
        "action": "t3-c1",
        "reason": "cell_occupied",
        "message": "Move 3 (t3-c1): Cell 1 already holds 6S.",
    }


@pytest.mark.parametrize(("deal", "verdict"), [(1, "winnable"), (11982, "impossible")])
def test_an_unfinished_submission_is_told_if_it_could_be_won(player, worker, deal, verdict):
    stopped = submit(player, worker, deal=deal, solution="t1-c1")
    assert (stopped["status"], stopped["verdict"], stopped["stars"]) == ("lost", verdict, None)


@pytest.mark.parametrize(
    "body",
    [
        {"deal": 1},
        {"solution": "t1-c1"},
        {"deal": 1, "solution": "once upon a time"},
        {"deal": 1, "actions": ["sideways"]},
        {"deal": 0, "solution": "t1-c1"},
    ],
)
def test_an_unreadable_submission_stores_nothing(player, body):
    assert error_of(player.post("/submissions", **body))[0] in (400, 422)
    assert not Game.objects.exists()


def finished(player, mode="daily", seconds=90, **game):
    """A win that is waiting for the worker."""
    game = player.start(mode, **game)
    player.clock.shift(seconds)
    player.act(game, *winning_steps(game))
    return game["id"]


def test_a_crowds_wins_take_the_queries_of_one(new_player, settings):
    settings.FLAG_COPIES = False
    # A win that takes the lead, or a record, has a few queries more.
    verify_games([finished(new_player())])
    first, *others = (finished(new_player()) for _ in range(5))
    counts = []
    for group in ([first], others):
        with CaptureQueriesContext(connection) as queries:
            verify_games(group)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert Result.objects.count() == 6


def test_one_players_wins_add_up_when_verified_together(player):
    verify_games([finished(player), finished(player, difficulty="easy"), finished(player, "solo")])
    row = player.get("/leaderboards/global").json()["me"]
    assert (row["wins"], row["stars"]) == (2, 6)
    assert player.get("/leaderboards/streaks").json()["me"]["current"] == 1
    call_command("rebuild_leaderboards", "--check")


def test_of_two_alike_in_one_group_the_earlier_is_the_original(player, rival, settings):
    settings.FLAG_COPIES = True
    original, copy = finished(player), finished(rival)
    verify_games([copy, original])
    assert Landmark.objects.exclude(game=original).count() == 0
    assert Landmark.objects.filter(game=original).count() > 1


def test_a_game_that_cannot_be_recorded_holds_up_no_other(player, rival, worker):
    sound, broken = finished(player), finished(rival)
    Game.objects.filter(pk=broken).update(deal=Deal.objects.create(rules_key="gone", number=1))
    worker.queued.clear()
    verify_games([sound, broken])
    with pytest.raises(KeyError):
        worker.run("results.")
    assert [result.game_id for result in Result.objects.all()] == [sound]


def test_games_that_finish_together_share_tasks(monkeypatch):
    sent = []
    monkeypatch.setattr(jobs, "send_now", lambda job, game_ids: sent.append(game_ids))
    for number in range(60):
        jobs.gather(number)
    eventually(lambda: sum(map(len, sent)) == 60)
    assert [number for group in sent for number in group] == list(range(60))
    assert len(sent) < 10

"""Each fault strikes during a race on the scaled-out deployment."""

import signal
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import psycopg
import pytest
from celery import Celery

from tests.support.accounts import PASSWORD
from tests.support.client import Client
from tests.support.processes import eventually
from tests.support.racer import assert_nothing_was_lost, start_race
from tests.support.servers import QUICK_HASHES, scaled_out
from tests.support.winning import winning_steps


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with scaled_out(tmp_path_factory.mktemp("faults"), **QUICK_HASHES) as cluster:
        yield cluster


@pytest.fixture
def racers(cluster):
    racers = start_race([server.url for server in cluster.web])
    yield racers
    assert_nothing_was_lost(racers, cluster.web[0])


def status_of(racer):
    return racer.client.get(racer.path)["status"]


def test_a_killed_web_process_hands_its_racers_to_the_other(cluster, racers):
    cluster.web[1].kill()
    racers[1].wait_for_moves(5)
    assert [racer.reconnects > 0 for racer in racers] == [False, True, False, True]
    cluster.web[1].start()


def bot_at(url, name):
    """A bot's wins are never held back for their speed."""
    bot = Client(url)
    bot.token = bot.post("/auth/signup", username=name, password=PASSWORD)["token"]
    bot.post("/account/bot", password=PASSWORD)
    return bot


def end_soon(cluster, tournament_id):
    """The shortest tournament lasts a minute, which this test need not sit out."""
    ends_at = datetime.now(UTC) + timedelta(seconds=2)
    rounds = "FROM tournaments_round WHERE tournament_id = %s"
    with psycopg.connect(cluster.database.url) as database:
        for change in (
            "tournaments_tournament SET ends_at = %s, due_at = now() WHERE id = %s",
            f"play_game SET closes_at = %s WHERE race_id IN (SELECT id {rounds})",
            f"play_deal SET guarded_until = %s WHERE id IN (SELECT deal_id {rounds})",
        ):
            database.execute(f"UPDATE {change}", [ends_at, tournament_id])
    return ends_at


def test_a_tournament_outlives_kills_in_its_middle_and_across_its_end(cluster):
    (web, other_web), worker = cluster.web, cluster.workers["results"]
    ann, bob, cat = [bot_at(web.url, name) for name in ("Ann", "Bob", "Cat")]
    made = ann.post("/tournaments", name="Kills", difficulty="easy", deals=2, minutes=5, bots=True)
    path, acknowledged = f"/tournaments/{made['id']}", {}

    def play(bot, url, until=None):
        game = Client(url, bot.token).post(f"{path}/next")
        logged = acknowledged.setdefault(game["id"], [])
        with Client(url, bot.token).socket(f"/games/{game['id']}") as socket:
            assert socket.next("state")["game"]["actions"] == logged
            steps = winning_steps(game | {"board": game["start"]})[len(logged) : until]
            for seq, step in enumerate(steps, start=len(logged) + 1):
                socket.send(type="action", seq=seq, action=step)
            for step in steps:
                assert socket.next("ack", "error")["type"] == "ack"
                logged.append(step)

    play(ann, web.url)
    eventually(lambda: ann.get(path)["me"]["wins"])
    play(bob, other_web.url, until=10), play(cat, other_web.url)
    other_web.kill(), worker.kill()
    play(bob, web.url), play(bob, web.url, until=-1), play(cat, web.url, until=5)
    ends_at = end_soon(cluster, made["id"])
    play(bob, web.url)
    web.kill()
    eventually(lambda: datetime.now(UTC) > ends_at)
    web.launch(), other_web.launch()
    web.wait_until_ready()
    assert not ann.get(f"{path}/standings")["final"]
    worker.start(), other_web.wait_until_ready()

    eventually(lambda: ann.get(f"{path}/standings")["final"], timeout=60)
    final = ann.get(f"{path}/standings")["results"]
    assert (final[0]["username"], [row["wins"] for row in final]) == ("Bob", [2, 1, 1])
    for game_id, logged in acknowledged.items():
        game = ann.get(f"/games/{game_id}")
        assert game["actions"] == logged + ["timeout"] * (game["status"] == "lost")
    assert "All match" in web.manage("rebuild_leaderboards")
    assert ann.get(f"{path}/standings")["results"] == final


@contextmanager
def worker_held_in_mid_task(cluster, racers):
    with psycopg.connect(cluster.database.url) as holder:
        # Verification takes this lock before it writes, and so stops there.
        holder.execute("SELECT 1 FROM accounts_user FOR NO KEY UPDATE")
        for racer in racers:
            racer.finish()
        eventually(lambda: holder.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        yield


def test_a_worker_killed_in_mid_task_and_tasks_delivered_twice(cluster, racers):
    worker = cluster.workers["results"]
    with worker_held_in_mid_task(cluster, racers):
        worker.kill()
    assert {status_of(racer) for racer in racers} == {"verifying"}

    with Celery(broker=cluster.broker.url, set_as_current=False) as sender:
        for racer in racers[2:] * 2:
            sender.send_task("results.verify_games", [racer.game["id"]], queue="results")
    worker.start()


def sees_progress(watcher, racer):
    """Within the time that a poll takes."""
    moves = racer.client.get(racer.path)["moves"]
    watcher.next(
        "standings",
        where=lambda frame: any(
            row["game"] == racer.game["id"] and row["moves"] > moves for row in frame["rows"]
        ),
        timeout=10,
    )


@pytest.mark.parametrize("fault", ["frozen", "restarted empty"])
def test_play_goes_on_without_redis_and_results_catch_up(cluster, racers, fault):
    broker = cluster.broker
    if fault == "frozen":
        broker.signal_all(signal.SIGSTOP)
    else:
        broker.kill()
    try:
        with Client(cluster.web[1].url).socket(f"/races/{racers[0].game['race']}") as watcher:
            sees_progress(watcher, racers[0])
        assert Client(cluster.web[0].url).as_guest().post("/games", mode="daily")["seq"] == 0
        for racer in racers:
            racer.finish()
        assert [(racer.reconnects, status_of(racer)) for racer in racers] == [(0, "verifying")] * 4
    finally:
        if fault == "frozen":
            broker.signal_all(signal.SIGCONT)
        else:
            broker.start()


def test_a_busy_worker_outlives_redis_and_pushes_cross_processes_again(cluster, racers):
    """Leaderboard pushes have no poll behind them, so only the channel layer can bring one."""
    with worker_held_in_mid_task(cluster, racers):
        worker = cluster.workers["results"]
        losses = worker.output().count("Connection to broker lost")
        cluster.broker.kill()
        eventually(lambda: worker.output().count("Connection to broker lost") > losses)
    cluster.broker.start()
    with Client(cluster.web[1].url).socket("/leaderboards") as boards:
        racers += start_race([cluster.web[0].url], size=1)
        assert boards.next("leaderboards", timeout=60)["rules"] == "medium"


def test_while_postgresql_is_away_nothing_is_acknowledged(cluster, racers):
    cluster.database.stop(signal.SIGQUIT)
    try:
        eventually(lambda: all(racer.reconnects for racer in racers))
        stalled = [(racer.acknowledged, racer.reconnects) for racer in racers]
        refused = racers[0].client.request("GET", racers[0].path)
        assert (refused.status_code, refused.json()["error"]["code"]) == (503, "unavailable")
        eventually(lambda: racers[0].reconnects > stalled[0][1] + 3)
        assert [racer.acknowledged for racer in racers] == [count for count, _ in stalled]
    finally:
        cluster.database.start()

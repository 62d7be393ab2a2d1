"""Each fault strikes during a race on the scaled-out deployment."""

import signal
from contextlib import contextmanager

import psycopg
import pytest
from celery import Celery

from tests.support.client import Client
from tests.support.processes import eventually
from tests.support.racer import assert_nothing_was_lost, start_race
from tests.support.servers import scaled_out


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with scaled_out(tmp_path_factory.mktemp("faults")) as cluster:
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

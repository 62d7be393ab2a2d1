"""One PostgreSQL, reached directly by one server, and through PgBouncer by another."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace

import httpx
import psutil
import psycopg
import pytest

from config.postgresql.pulse import PATIENCE_SECONDS, WatchedConnection
from tests.support.client import Client
from tests.support.pooler import pgbouncer
from tests.support.processes import eventually
from tests.support.servers import Server, postgres
from tests.support.winning import winning_steps

# A managed database may be set up like this.
HOSTED = ("-c", "timezone=Asia/Tokyo", "-c", "idle_in_transaction_session_timeout=3s")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """They start together, on an empty database."""
    folder = tmp_path_factory.mktemp("postgresql")
    with ExitStack() as stack:
        database = stack.enter_context(postgres("-c", "fsync=off", *HOSTED))
        pooler = stack.enter_context(pgbouncer(database, size=3))
        pooled = Server(folder, DATABASE_URL=f"{pooler.url}?connect_timeout=3")
        direct = Server(folder, DATABASE_URL=database.url)
        for server in (pooled, direct):
            stack.callback(server.kill)
            server.launch()
        for server in (pooled, direct):
            server.wait_until_ready()
        yield SimpleNamespace(database=database, pooled=pooled, direct=direct)


def test_a_migration_through_the_pooler_leaves_no_lock(site):
    with psycopg.connect(site.database.url) as inspector:
        assert not inspector.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").rowcount


def test_play_and_long_reads_work_through_the_pooler(site):
    player = Client(site.pooled.url).as_guest()
    game = player.post("/games", mode="practice", deal=1)
    with player.socket(f"/games/{game['id']}") as socket:
        for seq, step in enumerate(winning_steps(game), 1):
            assert socket.act(seq, step) == {"type": "ack", "seq": seq}
    won = player.game_when(game["id"], "won")
    assert won["started_at"] == game["started_at"]
    assert len(player.get("/account/export")["games"]) == 1
    # Django's own commands and forms read with `iterator`, which would keep a cursor open.
    assert game["id"] in site.pooled.manage("dumpdata", "play.Game")


def test_a_slow_statement_is_left_to_finish_even_on_a_server_that_is_full(site):
    with psycopg.connect(site.database.url) as owner:
        owner.execute("CREATE ROLE alone LOGIN CONNECTION LIMIT 1")
    alone = {"conninfo": site.database.url, "user": "alone", "connect_timeout": 1}
    with WatchedConnection.connect(**alone) as connection:
        slow = f"SELECT 'done' FROM pg_sleep({PATIENCE_SECONDS + 1.3})"
        assert connection.execute(slow).fetchone() == ("done",)


@contextmanager
def frozen(database):
    """Each of its processes leads a group of its own, so they are stopped one by one."""
    database.signal_all(signal.SIGSTOP)
    children = psutil.Process(database.pid).children()
    try:
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.suspend()
        yield
    finally:
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.resume()
        database.signal_all(signal.SIGCONT)


def test_a_frozen_database_is_a_503_until_it_thaws(site):
    players = [Client(server.url).as_guest() for server in (site.direct, site.pooled)]
    path = f"/games/{players[0].post('/games', mode='practice', deal=1)['id']}"

    def status(player, page):
        return httpx.get(player.url + page, headers=player.headers, timeout=30).status_code

    with players[0].socket(path) as socket, ThreadPoolExecutor(20) as threads:
        assert socket.act(1, "t1-c1")["type"] == "ack"
        with frozen(site.database):
            pages = ("/readyz", "/readyz", "/leaderboards", f"/api/v1{path}", "/api/v1/me")
            asked = [threads.submit(status, player, page) for player in players for page in pages]
            socket.send(type="action", seq=2, action="t2-c2")
            assert [status(player, "/healthz") for player in players] == [200, 200]
            assert not any(answer.done() for answer in asked[:2])
            assert {answer.result() for answer in asked} == {503}
            assert socket.next("ack", "error")["code"] == "unavailable"
            for player in players:
                refused = player.request("GET", path)
                assert refused.json()["error"]["code"] == "unavailable"
                assert refused.headers["Retry-After"]

    for player in players:
        eventually(lambda player=player: status(player, "/readyz") == 200)
    players[0].post(f"{path}/actions", seq=2, actions=["t2-c2"])
    assert players[0].get(path)["actions"] == ["t1-c1", "t2-c2"]
    assert players[1].post("/games", mode="practice", deal=1)["seq"] == 0


def test_a_database_that_stops_behind_the_pooler_is_a_503(site):
    """The pooler would keep the first to ask waiting for two minutes. This must come last."""
    player = Client(site.pooled.url).as_guest()
    site.database.stop(signal.SIGQUIT)
    assert player.request("GET", "/me").status_code == 503

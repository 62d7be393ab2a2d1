"""Stopping and starting the one-process deployment."""

import signal

import pytest
from websockets.exceptions import ConnectionClosed

from tests.engine.samples import WINNING_LOG
from tests.support.client import Client
from tests.support.racer import assert_nothing_was_lost, start_race
from tests.support.servers import embedded_server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with embedded_server(tmp_path_factory.mktemp("restart")) as server:
        yield server


def test_killing_the_server_mid_game_loses_no_acknowledged_action(server):
    racers = start_race([server.url])
    server.kill()
    acknowledged = racers[0].acknowledged
    server.start()
    assert 0 < acknowledged < len(racers[0].steps)
    assert_nothing_was_lost(racers, server)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_is_clean_and_tells_sockets_to_come_back(server, number):
    player = Client(server.url).as_guest()
    game = player.post("/games", mode="practice", deal=1)
    with player.socket(f"/games/{game['id']}") as socket:
        socket.act(1, "t1-c1")
        assert server.stop(number) == 0
        with pytest.raises(ConnectionClosed) as closed:
            socket.next("never")
    assert closed.value.rcvd.code == 4503
    assert "Traceback" not in server.output()
    server.start()
    assert player.get(f"/games/{game['id']}")["actions"] == ["t1-c1"]


def test_the_feed_resumes_across_a_kill(server):
    player = Client(server.url).as_guest()
    start = player.get("/events")["latest_id"]
    # More than one reading holds.
    ids = [player.post("/submissions", deal=1, actions=WINNING_LOG)["id"] for _ in range(55)]
    player.game_when(ids[-1], "won")
    with player.socket(f"/events?after={start}") as socket:
        events = [socket.next("win")]
        server.kill()
    server.start()
    ids.append(player.post("/submissions", deal=1, actions=WINNING_LOG)["id"])
    with player.socket(f"/events?after={events[0]['id']}") as socket:
        events += [socket.next("win") for _ in ids[1:]]
    assert sorted(event["game"] for event in events) == sorted(ids)
    assert events == player.get("/events", after=start, limit=200)["results"]

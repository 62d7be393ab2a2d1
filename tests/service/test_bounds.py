"""What one client can take from a server whose limits are on."""

import json
import socket
from contextlib import ExitStack, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Client
from tests.support.processes import eventually
from tests.support.racer import assert_nothing_was_lost, start_race
from tests.support.servers import embedded_server

MOST_SOCKETS = 12


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with embedded_server(
        tmp_path_factory.mktemp("bounds"),
        FREECELL_LIMITS="on",
        FREECELL_SOCKETS_PER_ADDRESS=str(MOST_SOCKETS),
        FREECELL_METRICS_TOKEN="scraper",
    ) as server:
        yield server


def metric(server, name):
    lines = httpx.get(f"{server.url}/metrics", headers={"Authorization": "Bearer scraper"}).text
    return next(
        float(line.split()[1]) for line in lines.splitlines() if line.startswith(name + " ")
    )


def flood(server):
    flooder = Client(server.url).as_guest()
    with flooder.socket("/leaderboards") as flooding:
        with suppress(ConnectionClosed):
            for _ in range(5000):
                flooding.send(type="ping")
        assert flooding.next("error")["code"] == "rate_limited"


def never_read(server):
    """Asks for a long game's state over and over, from a socket with a tiny receive buffer."""
    player = Client(server.url).as_guest()
    path = f"/games/{player.post('/games', mode='practice', deal=1)['id']}"
    player.post(f"{path}/actions", seq=1, actions=["pause", "resume"] * 2500)
    before = metric(server, "freecell_open_sockets")
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(
            f"GET /ws{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        assert b" 101 " in deaf.recv(64)
        resync = json.dumps({"type": "resync"}).encode()
        deaf.sendall((bytes([0x81, 0x80 | len(resync), 0, 0, 0, 0]) + resync) * 190)
        eventually(lambda: deaf.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR), timeout=40)
    eventually(lambda: metric(server, "freecell_open_sockets") <= before)


def test_clients_that_flood_or_never_read_are_dropped_and_the_race_goes_on(server):
    racers = start_race([server.url], size=2)
    flood(server)
    never_read(server)
    assert_nothing_was_lost(racers, server)
    assert [racer.reconnects for racer in racers] == [0, 0]
    assert metric(server, "freecell_actions_total") >= sum(len(racer.steps) for racer in racers)


def test_sockets_per_address_are_limited(server):
    def answer(opened):
        opened.send(type="ping")
        return opened.next("pong", "error")["type"]

    eventually(lambda: metric(server, "freecell_open_sockets") == 0)
    with ExitStack() as stack:
        for _ in range(MOST_SOCKETS):
            assert answer(stack.enter_context(Client(server.url).socket("/leaderboards"))) == "pong"
        with Client(server.url).socket("/leaderboards") as refused:
            assert refused.next("error")["code"] == "rate_limited"
    eventually(lambda: metric(server, "freecell_open_sockets") == 0)
    with Client(server.url).socket("/leaderboards") as again:
        assert answer(again) == "pong"


@pytest.mark.parametrize("frame", ["x" * 9000, ["x" * 3000] * 3], ids=["whole", "in fragments"])
def test_an_oversized_frame_closes_the_socket_and_says_why(server, frame):
    with (
        Client(server.url).socket("/leaderboards") as opened,
        pytest.raises(ConnectionClosed) as closed,
    ):
        opened.connection.send(frame)
        opened.next("pong")
    assert closed.value.rcvd.code == 1009


def test_an_oversized_body_is_refused(server):
    refused = Client(server.url).as_guest().request("POST", "/games", json={"x": "x" * 3_000_000})
    assert (refused.status_code, refused.json()["error"]["code"]) == (413, "too_large")


def test_a_huge_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as raw:
        raw.sendall(
            b"POST /api/v1/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999999\r\n\r\n"
        )
        assert raw.recv(4096).startswith(b"HTTP/1.1 413 ")


def test_metrics_need_their_token(server):
    for headers in ({}, {"Authorization": "Bearer wrong"}):
        assert httpx.get(f"{server.url}/metrics", headers=headers).status_code == 401

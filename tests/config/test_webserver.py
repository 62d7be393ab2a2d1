import socket
import sys

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from tests.support.processes import Process, free_port, is_listening
from tests.support.servers import service_env


@pytest.fixture
def port(tmp_path):
    port = free_port()
    server = Process(
        [sys.executable, "-m", "tests.config.stepped_server", port],
        log=tmp_path / "server.log",
        is_ready=lambda _: is_listening(port),
        env=service_env(tmp_path),
    )
    try:
        server.start()
        yield port
    finally:
        server.kill()


@pytest.mark.parametrize("steps", [[40 * 24 * 3600, 0], [-3600]], ids=["forward and back", "back"])
def test_a_socket_stays_open_and_is_pinged_when_the_system_clock_steps(port, steps):
    client = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}"))
    with socket.create_connection(("127.0.0.1", port), timeout=10) as raw:

        def exchange():
            raw.sendall(b"".join(client.data_to_send()))
            client.receive_data(raw.recv(4096))
            return client.events_received()

        client.send_request(client.connect())
        assert exchange()[0].status_code == 101
        for seconds in steps:
            client.send_text(b"%d" % seconds)
            assert [frame.opcode for frame in exchange()] == [Opcode.PING]

"""A TCP relay in front of a server, so that a test can cut any browser's line."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class _Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    # A page asks for all its modules at once.
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self._port = port
        self._is_cut = False
        self._browsers = []

    def cut(self):
        """Hangs up on every connection, and on each new one until `mend`."""
        self._is_cut = True
        for browser in self._browsers:
            _hang_up(browser)

    def mend(self):
        self._is_cut = False

    def finish_request(self, browser, address):
        self._browsers.append(browser)
        if self._is_cut:
            return
        with socket.create_connection(("127.0.0.1", self._port)) as server:
            answers = threading.Thread(target=_carry, args=(server, browser), daemon=True)
            answers.start()
            _carry(browser, server)
            answers.join()


def _carry(source, target):
    with suppress(OSError):
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        while data := source.recv(65536):
            target.sendall(data)
    _hang_up(target)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


@contextmanager
def relay_to(server):
    with _Relay(server.port) as relay:
        threading.Thread(target=relay.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield relay
        finally:
            relay.shutdown()
            relay.cut()

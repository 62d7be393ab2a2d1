"""Every byte that the server sends to a new visitor, counted on the wire.

python -m benchmarks.first_visit
"""

import os
import select
import socket
import socketserver
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import django

TARGET_KB = 150
QUIET_MS = 1500
TABLE = "/play?mode=solo"
ROUTES = {"straight to the table": [TABLE], "by way of the home page": ["/", TABLE]}

# A browser with a window fetches these by itself, and a headless one does not.
_FETCH_ICONS = """() => Promise.all(
  [...document.querySelectorAll("link[rel=manifest], link[rel$=icon]")]
    .map(async ({ href }) => (await fetch(href)).blob().then(() => {})))"""


class Meter(socketserver.ThreadingTCPServer):
    """Relays connections to a local port, and counts what comes back."""

    daemon_threads = True

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.chunk_sizes: list[int] = []
        self._port = port

    def finish_request(self, request: Any, client_address: Any) -> None:
        with socket.create_connection(("127.0.0.1", self._port)) as server, suppress(OSError):
            while True:
                [source, *_], _, _ = select.select([request, server], [], [])
                if not (chunk := source.recv(65536)):
                    return
                if source is server:
                    self.chunk_sizes.append(len(chunk))
                (request if source is server else server).sendall(chunk)


@contextmanager
def metered(port: int) -> Iterator[Meter]:
    with Meter(port) as meter:
        threading.Thread(target=meter.serve_forever).start()
        try:
            yield meter
        finally:
            meter.shutdown()


def kilobytes(browser: Any, port: int, addresses: list[str]) -> float:
    """Until the cards are dealt and the offline table is installed, with headers and sockets."""
    from tests.browser.table import Table
    from tests.support.browser import Visitors

    with metered(port) as meter:
        visit = Visitors(browser, meter.url)
        page = visit(service_workers="allow")
        for address in addresses:
            page.goto(address)
            Table(page).wait_until_installed()
        Table(page).ready()
        page.evaluate(_FETCH_ICONS)
        page.wait_for_timeout(QUIET_MS)
        visit.close()
        assert not visit.errors, visit.errors
        return sum(meter.chunk_sizes) / 1000


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.support.browser import chromium
    from tests.support.servers import embedded_server

    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_server(folder) as server,
        chromium() as browser,
    ):
        sizes = {name: kilobytes(browser, server.port, route) for name, route in ROUTES.items()}
    for name, size in sizes.items():
        print(f"A first visit, {name}: {size:.0f} kB (target {TARGET_KB})")
    raise SystemExit(0 if max(sizes.values()) < TARGET_KB else "The target was missed.")


if __name__ == "__main__":
    main()

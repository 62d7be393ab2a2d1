"""The load benchmark's visitors ask the server for what a real browser does."""

import asyncio
import re
import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest

from benchmarks.load.site import HOME, WORKER, survey
from benchmarks.load.visits import Visitor
from tests.support.browser import Visitors

REQUEST = re.compile(rb"(GET|POST) (/\S*) HTTP/1\.1\r\n")
# A browser with a window fetches these, and the generator does. A headless one does not.
DECORATIONS = ("GET /manifest.webmanifest", "GET /static/img/app-192.png")


class Tap(ThreadingTCPServer):
    """Passes connections on to the server, and notes each request: a service worker's too."""

    daemon_threads = True

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), Relay)
        self.server_port, self.port, self.seen = server_port, self.server_address[1], []

    def take(self):
        seen, self.seen = self.seen, []
        named = (
            re.sub(r"(?<=/games/)\w+", "ID", re.sub(r"(?<=/static/)\w+/", "", r)) for r in seen
        )
        return Counter(request for request in named if request not in DECORATIONS)


class Relay(BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.server_port)) as onward:
            Thread(target=self.copy, args=(onward, self.request, False), daemon=True).start()
            self.copy(self.request, onward, True)

    def copy(self, source, target, notes):
        with suppress(OSError):
            while data := source.recv(65536):
                self.server.seen += [b" ".join(r).decode() for r in REQUEST.findall(data) if notes]
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def tap(server):
    with Tap(server.port) as tap:
        Thread(target=tap.serve_forever, daemon=True).start()
        yield tap
        tap.shutdown()


def generated(tap, visit, returning):
    async def run():
        visitor = Visitor(await survey(tap.port), tap.port)
        if returning:
            await visitor.have_been_here()
        tap.take()
        await visit(visitor)
        visitor.browser.hang_up()

    # Playwright keeps an event loop running on this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run()).result()
    return tap.take()


async def sitting_down(visitor):
    async with visitor.seated():
        pass


def test_a_first_and_a_returning_visit_make_the_generators_requests(browser, tap):
    first, returning = (generated(tap, sitting_down, returning) for returning in (False, True))
    visitors = Visitors(browser, f"http://127.0.0.1:{tap.port}")
    page = visitors(service_workers="allow")
    # So that nothing is polled for, however slow the machine.
    page.add_init_script("window.setInterval = () => 0")

    for expected, difficulty in ((first, "Medium"), (returning, "Easy")):
        page.goto(HOME)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        with page.expect_websocket() as opened:
            page.get_by_role("link", name=f"Play {difficulty}").click()
        opened.value.wait_for_event("framereceived")
        page.wait_for_timeout(500)
        tap.seen = [request.replace("easy", "medium") for request in tap.seen]
        made = tap.take()
        # A browser checks its service worker when it is idle, at most once for each page.
        assert made.pop(f"GET {WORKER}", 0) <= expected.pop(f"GET {WORKER}")
        assert made == expected
    visitors.close()
    assert visitors.errors == []

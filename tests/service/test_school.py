"""Two hundred people behind one address hold a tournament, under the default limits."""

import asyncio
import json
from contextlib import AsyncExitStack
from http.cookiejar import DefaultCookiePolicy

import httpx
import pytest
from websockets.asyncio.client import connect

from tests.support.accounts import PASSWORD
from tests.support.client import Client
from tests.support.servers import embedded_server

PEOPLE = 200
ARRIVING_SECONDS = 60
# Hashing a password is most of the server's work, so one in five signs up and the rest are guests.
SIGNING_UP = 5
MOVES = ("t1-c1", "t2-c2", "t3-c3", "t4-c4")


class Pupil:
    def __init__(self, http, url, sockets):
        self.http, self.url, self.sockets, self.headers, self.lines = http, url, sockets, {}, []

    async def ask(self, method, path, **body):
        """Waits when the server is busy, as the pages do. Any other refusal fails the test."""
        for _ in range(20):
            answer = await self.http.request(
                method, self.url + path, headers=self.headers, json=body or None
            )
            if answer.status_code != 503:
                break
            await asyncio.sleep(int(answer.headers["Retry-After"]))
        return answer.raise_for_status()

    async def post(self, route, **body):
        return (await self.ask("POST", f"/api/v1{route}", **body)).json()

    async def open(self, path):
        address = f"{self.url.replace('http', 'ws', 1)}/ws{path}"
        opening = connect(address, additional_headers=self.headers, proxy=None, max_queue=None)
        self.lines.append(await self.sockets.enter_async_context(opening))
        return self.lines[-1]

    async def take_part(self, seat, event):
        await asyncio.sleep(seat * ARRIVING_SECONDS / PEOPLE)
        for path in ("/", event, "/api/v1/me", f"/api/v1{event}"):
            await self.ask("GET", path)
        await self.open(event)
        if seat % SIGNING_UP:
            known = await self.post("/auth/guest")
        else:
            known = await self.post("/auth/signup", username=f"Pupil{seat}", password=PASSWORD)
        self.headers["Authorization"] = f"Token {known['token']}"
        await self.open("/me")
        await self.post(f"{event}/join")
        game = await self.post(f"{event}/next")
        table = await self.open(f"/games/{game['id']}")
        for seq, action in enumerate(MOVES, 1):
            await answer_to(table, "ack", type="action", seq=seq, action=action)


async def answer_to(line, wanted, **frame):
    await line.send(json.dumps(frame))
    while (heard := json.loads(await line.recv()))["type"] != wanted:
        assert heard["type"] != "error", heard


async def hold(url, event):
    """How many sockets answer once the last pupil is playing."""
    unbounded = httpx.Limits(max_connections=None)
    async with asyncio.timeout(240), AsyncExitStack() as stack:
        http = await stack.enter_async_context(httpx.AsyncClient(timeout=60, limits=unbounded))
        # Each would have a cookie jar of their own, so none is shared.
        http.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=[]))
        pupils = [Pupil(http, url, stack) for _ in range(PEOPLE)]
        await asyncio.gather(*(pupil.take_part(seat, event) for seat, pupil in enumerate(pupils)))
        lines = [line for pupil in pupils for line in pupil.lines]
        return len(await asyncio.gather(*(answer_to(line, "pong", type="ping") for line in lines)))


@pytest.mark.slow
def test_everyone_gets_in_and_plays(tmp_path):
    with embedded_server(tmp_path, FREECELL_LIMITS="on") as server:
        teacher = Client(server.url)
        teacher.token = teacher.post("/auth/signup", username="Teacher", password=PASSWORD)["token"]
        made = teacher.post(
            "/tournaments", name="School cup", difficulty="easy", deals=1, minutes=30, access="open"
        )
        event = f"/tournaments/{made['id']}"
        assert asyncio.run(hold(server.url, event)) == 3 * PEOPLE
        table = teacher.request("GET", f"{event}/standings.csv").text
        assert len(table.splitlines()) == 1 + PEOPLE

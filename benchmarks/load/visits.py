"""The requests that the pages make. `tests/browser/test_load_generator.py` holds them to that."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.load.browser import Browser
from benchmarks.load.site import HOME, TABLE, WORKER, Site

# As in `site/live.js` and `site/leaderboards.js`.
LEAST_GAP_SECONDS = 1.5
SHARED_FOR_SECONDS = 1
SCATTER_SECONDS = 0.5
OWN_SECONDS = 20

NEWS = "/ws/leaderboards"


class Visitor:
    def __init__(self, site: Site, port: int) -> None:
        self.site, self.browser = site, Browser(port)
        self.is_player = False

    async def have_been_here(self) -> None:
        """Gives the browser a guest and a full cache, as an earlier day would have."""
        await self.browser.get("/api/v1/me")
        await self.browser.post("/api/v1/auth/session")
        self.browser.hang_up()
        self.is_player = True
        self.browser.cached.update(self.site.offline_files, *self.site.files.values())

    async def open(self, page: str) -> str:
        answer = await self.browser.get(page)
        await self.browser.load(self.site.files[page])
        # After each page, a browser asks whether its service worker has changed.
        await self.browser.get(WORKER)
        if self.site.offline_files[-1] not in self.browser.cached:
            await self.browser.load(self.site.offline_files)
            for stored in self.site.offline_pages:
                await self.browser.get(stored, with_cookies=False)
        return "" if page == TABLE else answer.text

    @asynccontextmanager
    async def seated(self) -> AsyncIterator[tuple[dict[str, Any], ClientConnection]]:
        """From the home page to the daily's table, until the game's socket has spoken."""
        await self.open(HOME)
        if self.site.is_first_release:
            async with self.browser.socket(NEWS):
                pass
        await self.open(TABLE)
        if self.site.is_first_release or not self.is_player:
            await self.browser.post("/api/v1/auth/session")
        started = await self.browser.post(
            "/api/v1/games", mode="daily", difficulty="medium", forfeit=False
        )
        game = json.loads(started.text)
        best = "/api/v1/leaderboards/global?difficulty=medium&period=all&limit=1"
        query = "" if self.site.is_first_release else "?actions=new"
        async with self.browser.socket(f"/ws/games/{game['id']}{query}") as socket:
            await socket.recv()
            asking: list[Awaitable[object]] = [self._ask_for_ghosts(game, socket)]
            if self.site.is_first_release:
                asking.append(self.browser.get(best))
            extras = asyncio.gather(*asking)
            try:
                yield game, socket
            finally:
                await extras

    async def see_result(self, game: dict[str, Any], socket: ClientConnection) -> None:
        result = f"/api/v1/games/{game['id']}/result"
        if self.site.is_first_release:
            result = f"/api/v1/leaderboards/daily?difficulty=medium&date={game['day']}&limit=1"
        await asyncio.gather(self.browser.get(result), self._ask_for_ghosts(game, socket))

    async def _ask_for_ghosts(self, game: dict[str, Any], socket: ClientConnection) -> None:
        if self.site.is_first_release:
            await self.browser.get(f"/api/v1/games/{game['id']}/ghosts")
        else:
            await socket.send(json.dumps({"type": "ghosts"}))

    async def watch(self, page: str) -> None:
        """Keeps the page open and current, until cancelled."""
        has_own_parts = "data-own" in await self.open(page)
        loop, stale = asyncio.get_running_loop(), asyncio.Event()
        shares = not self.site.is_first_release

        def look_again(seconds: float) -> None:
            loop.call_later(seconds + random.random() * SCATTER_SECONDS * shares, stale.set)

        async def refresh() -> None:
            own_seen_at = time.monotonic()
            while await stale.wait():
                stale.clear()
                is_own = has_own_parts and time.monotonic() > own_seen_at + OWN_SECONDS
                own_seen_at = time.monotonic() if is_own else own_seen_at
                await self.browser.get(page, with_cookies=is_own or not shares)
                await asyncio.sleep(LEAST_GAP_SECONDS)

        async def poll(seconds: float) -> None:
            while True:
                await asyncio.sleep(seconds)
                look_again(0)

        async def listen() -> None:
            async with self.browser.socket(NEWS) as news:
                if shares:
                    look_again(SHARED_FOR_SECONDS)
                while frame := await news.recv(decode=False):
                    if b"leaderboards" in frame:
                        look_again(0)
                        if shares:
                            look_again(SHARED_FOR_SECONDS)

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(refresh())
            tasks.create_task(poll(30 if page != HOME else 4 if shares else 8))
            if page != HOME or not shares:
                tasks.create_task(listen())

"""Wins a second that one worker process verifies and ranks, on PostgreSQL."""

import asyncio
import json
import time
from contextlib import AsyncExitStack
from typing import Any

import psycopg

from benchmarks.load.lines import different_wins
from benchmarks.load.service import Service
from benchmarks.load.wire import Guest, action_frame, new_guests

GIVE_UP_SECONDS = 300
# Wins that arrive together share a task, so the queue is filled at the pace of the target.
WINS_PER_SECOND = 100


async def _finish_at_a_pace(
    guests: list[Guest], games: list[dict[str, Any]], wins: list[list[str]]
) -> None:
    async with AsyncExitStack() as stack:
        sockets = [
            await stack.enter_async_context(guest.socket(f"/games/{game['id']}", max_queue=None))
            for guest, game in zip(guests, games, strict=True)
        ]
        began = time.monotonic()
        for index, (socket, steps) in enumerate(zip(sockets, wins, strict=True)):
            await asyncio.sleep(began + index / WINS_PER_SECOND - time.monotonic())
            await socket.send(action_frame(len(steps), steps[-1]))
        for socket in sockets:
            while json.loads(await socket.recv())["type"] != "ack":
                pass


async def measure(service: Service, players: int) -> None:
    cluster = service.cluster
    guests = await new_guests(service.ports, players)
    games = [await guest.request("POST", "/games", mode="daily") for guest in guests]
    wins = different_wins(games[0], players)
    worker = cluster.workers["results"]
    worker.kill()
    cluster.beat.kill()

    with psycopg.connect(cluster.database.url, autocommit=True) as database:
        # So that the wins are slow enough to be ranked.
        database.execute("UPDATE play_game SET started_at = started_at - interval '3 minutes'")
        for guest, game, steps in zip(guests, games, wins, strict=True):
            await guest.request("POST", f"/games/{game['id']}/actions", seq=1, actions=steps[:-1])
        await _finish_at_a_pace(guests, games, wins)

        def count(rows: str) -> int:
            return database.execute(f"SELECT count(*) FROM {rows}").fetchall()[0][0]

        def verified() -> int:
            return count("play_game WHERE status = 'won'")

        worker.launch()
        async with asyncio.timeout(GIVE_UP_SECONDS):
            while not (first := verified()):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            began = time.monotonic()
            while verified() < players:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        rate = (players - first) / (time.monotonic() - began)
        print(f"  {rate:.0f} wins a second; {count('leaderboards_result')} of {players} ranked")

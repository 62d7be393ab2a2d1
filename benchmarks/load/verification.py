"""Wins a second that one worker process verifies and ranks, on PostgreSQL."""

import asyncio
import time

import psycopg

from benchmarks.load.lines import different_wins
from benchmarks.load.service import Service
from benchmarks.load.wire import new_guests

GIVE_UP_SECONDS = 300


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
            await guest.request("POST", f"/games/{game['id']}/actions", seq=1, actions=steps)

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
                await asyncio.sleep(0.05)
        rate = (players - first) / (time.monotonic() - began)
        print(f"  {rate:.0f} wins a second; {count('leaderboards_result')} of {players} ranked")

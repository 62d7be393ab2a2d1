"""How long a stream of replays takes, what memory it needs, and how long a move waits meanwhile.

    python -m benchmarks.growth.game_stream [--games 1000 10000] [--databases sqlite postgresql]

A real server sends one player's games, compressed, to a caller who is nobody, while a bystander
moves on a socket. Exits 1 if the stream, or a move, takes as long as its target.
"""

import gzip
import json
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

import httpx
import psutil

from benchmarks.growth.accounts import TARGET_MS, settled_bystander, time_request
from benchmarks.growth.history_backups import empty_place, measure_veterans, read_options
from tests.support.servers import embedded_server

TARGET_SECONDS = 10
_HEADERS = {"Accept": "application/x-ndjson", "Accept-Encoding": "gzip"}


class Figures(NamedTuple):
    games: int
    megabytes: float
    seconds: float
    # The server's, which other work on the machine changes less.
    cpu_seconds: float
    # How far the server's resident memory rose.
    growth_megabytes: float
    longest_wait_ms: float
    # Over as long a time, with no stream.
    idle_wait_ms: float


class Download:
    def __init__(self, url: str, pid: int, file: IO[bytes]) -> None:
        self._http = httpx.Client(base_url=url, headers=_HEADERS, trust_env=False, timeout=60)
        self._server, self._file = psutil.Process(pid), file
        self.growth_bytes, self.cpu_seconds = 0, 0.0

    def fetch(self, player: str) -> None:
        """Leaves it compressed, so that this process is quick to time the bystander's moves."""
        before, cpu_before = self._server.memory_info().rss, sum(self._server.cpu_times()[:2])
        self._file.truncate(self._file.seek(0))
        self.growth_bytes = 0
        with self._http.stream("GET", "/api/v1/games", params={"player": player}) as response:
            for chunk in response.raise_for_status().iter_raw():
                self._file.write(chunk)
                self.growth_bytes = max(self.growth_bytes, self._server.memory_info().rss - before)
        self.cpu_seconds = sum(self._server.cpu_times()[:2]) - cpu_before

    def lines(self) -> list[bytes]:
        self._file.seek(0)
        return gzip.decompress(self._file.read()).splitlines()


def measure(database: str, backup: Path) -> Figures:
    with empty_place(database) as place, tempfile.TemporaryFile() as file:
        place.manage("restore", backup)
        with embedded_server(place.folder, **place.settings) as server:
            bystander = settled_bystander(place, server.url)
            download = Download(server.url, server.pid, file)
            download.fetch("SmallGuest")
            busy = time_request(place, bystander, partial(download.fetch, "Veteran"))
            idle = time_request(place, bystander, partial(time.sleep, busy.answer_seconds))
        lines = download.lines()
    return Figures(
        games=len({game["id"] for game in map(json.loads, lines) if game["actions"]}),
        megabytes=sum(map(len, lines)) / 1e6,
        seconds=busy.answer_seconds,
        cpu_seconds=download.cpu_seconds,
        growth_megabytes=download.growth_bytes / 1e6,
        longest_wait_ms=busy.longest_wait_ms,
        idle_wait_ms=idle.longest_wait_ms,
    )


def main() -> None:
    options = read_options(__doc__, usual_games=1000)
    tables = measure_veterans(options, measure)
    for database, rows in tables.items():
        print(f"\n{database:18}", *(f"{games:10,}" for games in options.games))
        for name, *values in list(zip(Figures._fields, *rows, strict=True))[1:]:
            print(f"{name.replace('_', ' '):18}", *(f"{value:10.1f}" for value in values))
    slowest = max(row.seconds for rows in tables.values() for row in rows)
    longest = max(row.longest_wait_ms for rows in tables.values() for row in rows)
    print(f"\nThe slowest stream took {slowest:.1f} s. The target is under {TARGET_SECONDS}.")
    print(f"The longest wait was {longest:.0f} ms. The target is under {TARGET_MS}.")
    sys.exit(slowest >= TARGET_SECONDS or longest >= TARGET_MS)


if __name__ == "__main__":
    main()

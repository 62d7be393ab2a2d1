"""The time and the memory that a player's export takes, read chunk by chunk in one process.

    python -m benchmarks.growth.export [--games 1000 10000] [--databases sqlite postgresql]

It is compressed, as for a browser. Exits 1 if it takes as long as the target.
"""

import gzip
import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks.growth.history_backups import empty_place, measure_veterans, read_options

TARGET_SECONDS = 10


class Figures(NamedTuple):
    games: int
    megabytes: float
    seconds: float
    median_chunk_ms: float
    longest_chunk_ms: float
    # How far the process's resident memory rose.
    growth_megabytes: float


def print_figures() -> None:
    """Runs in a process of its own, in which Django is set up."""
    from rest_framework.test import APIClient

    from accounts.models import User

    client, process = APIClient(SERVER_NAME="localhost"), psutil.Process()
    # The first request loads every view.
    client.force_authenticate(User.objects.get(username="SmallGuest"))
    client.get("/api/v1/account/export").getvalue()
    client.force_authenticate(User.objects.get(username="Veteran"))

    before = peak = process.memory_info().rss
    times, began = [], time.perf_counter()
    response = client.get("/api/v1/account/export", HTTP_ACCEPT_ENCODING="gzip")
    with tempfile.TemporaryFile() as download:
        for chunk in response:
            times.append(1000 * (time.perf_counter() - began))
            download.write(chunk)
            peak = max(peak, process.memory_info().rss)
            began = time.perf_counter()
        download.seek(0)
        document = gzip.decompress(download.read())
    games, growth = len(json.loads(document)["games"]), (peak - before) / 1e6
    seconds = sum(times) / 1000
    print(
        json.dumps(Figures(games, len(document) / 1e6, seconds, median(times), max(times), growth))
    )


def measure(database: str, backup: Path) -> Figures:
    with empty_place(database) as place:
        place.manage("restore", backup)
        printed = place.run("from benchmarks.growth.export import print_figures; print_figures()")
    return Figures(*json.loads(printed))


def main() -> None:
    options = read_options(__doc__, usual_games=1000)
    tables = measure_veterans(options, measure)
    for database, rows in tables.items():
        print(f"\n{database:18}", *(f"{games:10,}" for games in options.games), f"{'ratio':>10}")
        for name, *values in list(zip(Figures._fields, *rows, strict=True))[1:]:
            ratio = f"{values[-1] / values[0]:10.1f}" if values[0] else ""
            print(f"{name.replace('_', ' '):18}", *(f"{value:10.1f}" for value in values), ratio)
    slowest = max(row.seconds for rows in tables.values() for row in rows)
    print(f"\nThe slowest took {slowest:.1f} s. The target is under {TARGET_SECONDS}.")
    sys.exit(slowest >= TARGET_SECONDS)


if __name__ == "__main__":
    main()

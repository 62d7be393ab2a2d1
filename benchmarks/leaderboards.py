"""Times every kind of board, with the caller's own rank, on a throwaway PostgreSQL.

    python -m benchmarks.leaderboards [--players 100000] [--requests 40]

It runs at that size and at a tenth of it. Each player has ten results, and all are on every board
that is timed, so last place has everyone else to count. Exits 1 if a p95 misses the target.
"""

import argparse
import os
import sys
import tempfile
import time
import timeit
from pathlib import Path
from statistics import quantiles
from typing import Any

import django
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.support.servers import postgres, service_env

TARGET_MS = 50
BOARDS = (
    "daily?order=stars",
    "daily?order=time",
    "daily?order=moves",
    "daily?stars=3&order=time",
    "global?order=stars",
    "global?order=time",
    "global?order=moves",
    "global?period=week&mode=daily",
    "global?period=day&date={yesterday}",
    "averages?order=time",
    "averages?order=par",
    "averages?around={caller}",
    "season?difficulty=medium",
    "deal?deal=617",
    "deal?deal=617&order=time",
    "ratings?difficulty=medium",
    "streaks?order=current",
    "streaks?order=best",
)


def seed(players: int) -> None:
    from game.engine.variants import MEDIUM
    from game.play.models import Deal
    from game.races.dailies.schedule import DAY, midnight
    from game.races.models import Race
    from leaderboards.board_names import (
        AverageOrder,
        Period,
        average_board_name,
        deal_board_name,
        global_board_name,
        season_board_name,
    )

    today = timezone.now().date()
    call_command("flush", interactive=False)
    for age in range(10):
        deal = Deal.objects.create(rules_key=MEDIUM.key, number=age + 1)
        start = midnight(today - age * DAY)
        Race.objects.create(
            kind="daily", rules_key=MEDIUM.key, deal=deal, starts_at=start, closes_at=start + DAY
        )
    deal_board = deal_board_name(MEDIUM.key, 617)
    boards = [deal_board, global_board_name(MEDIUM.key, Period.DAY, today - DAY, None, None)] + [
        global_board_name(MEDIUM.key, period, today, mode, None)
        for period in Period
        for mode in (None, "daily")
    ]
    values: dict[str, Any] = {
        "players": players,
        "today": today,
        "boards": boards,
        "deal_board": deal_board,
        "averages": [average_board_name(MEDIUM.key, Period.ALL, today, by) for by in AverageOrder],
        "season": season_board_name(MEDIUM.key, today),
    }
    statements = Path(__file__).with_suffix(".sql").read_text().split(";\n")
    with connection.cursor() as cursor:
        for statement in filter(str.strip, statements):
            cursor.execute(statement, values)


def time_board(board: str, requests: int) -> list[float]:
    """The p95 in ms of the first page, for a caller in mid-table and for one in last place."""
    from django.http import QueryDict
    from rest_framework.test import APIClient

    from accounts.tokens import issue_token
    from game.races.dailies.schedule import DAY
    from leaderboards.queries import QUERIES

    board = board.replace("{yesterday}", str(timezone.now().date() - DAY))
    kind, _, query = board.partition("?")
    query_type = QUERIES[kind]
    ranking = query_type.board(query_type.read(QueryDict(query)), None, timezone.now())
    ordered = ranking.records.order_by(*ranking.order, "player_id")
    size, found = ordered.count(), []
    for rank in (size // 2, size):
        client = APIClient(SERVER_NAME="localhost")
        caller = ordered[rank - 1].player
        client.credentials(HTTP_AUTHORIZATION=f"Token {issue_token(caller)}")
        path = f"/api/v1/leaderboards/{board.format(caller=caller.username)}"
        times = []
        for _ in range(requests + 1):
            began = time.perf_counter()
            page = client.get(path).json()
            times.append(1000 * (time.perf_counter() - began))
            assert (page["me"]["rank"], page["total"], len(page["results"])) == (rank, size, 50)
        found.append(quantiles(times[1:], n=20, method="inclusive")[-1])
    return found


def time_recording(wins: int) -> tuple[int, float]:
    """Queries, and the p95 in ms, to put a win of today's daily on its boards."""
    from django.db import transaction

    from game.play.models import Game
    from leaderboards.models import Result
    from leaderboards.recording import record_wins

    todays = Game.objects.filter(deal__number=1).select_related("deal", "player")
    times = []
    for game in todays[:wins]:
        Result.objects.filter(game=game).delete()
        began = time.perf_counter()
        with transaction.atomic(), CaptureQueriesContext(connection) as queries:
            record_wins([game])
        times.append(1000 * (time.perf_counter() - began))
    return len(queries), quantiles(times, n=20, method="inclusive")[-1]


def time_standings() -> float:
    """The best of three, in ms, to read today's live standings for 1,000 sockets."""
    from game.races.core.standings import read_standings
    from game.races.models import Race

    race, now = Race.objects.get(deal__number=1), timezone.now()
    times = timeit.repeat(lambda: read_standings(race, range(1, 1001), now), number=1, repeat=3)
    return 1000 * min(times)


def measure(players: int, requests: int) -> float:
    """Prints a table, and returns its slowest time."""
    seed(players)
    print(f"\n{10 * players:,} results from {players:,} players: p95 in ms")
    print(f"{'':38}{'mid-table':>10}{'last':>10}")
    slowest = 0.0
    for board in BOARDS:
        middle, last = time_board(board, requests)
        print(f"{board:38}{middle:10.1f}{last:10.1f}", flush=True)
        slowest = max(slowest, middle, last)
    queries, recording_ms = time_recording(requests)
    print(f"Recording a win: {queries} queries, {recording_ms:.1f} ms")
    print(f"Live standings: {time_standings():.0f} ms")
    return slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--requests", type=int, default=40)
    options = parser.parse_args()
    with postgres() as database, tempfile.TemporaryDirectory() as folder:
        env = service_env(folder, DATABASE_URL=database.url)
        os.environ.clear()
        os.environ.update(env)
        django.setup()
        call_command("migrate", verbosity=0)
        sizes = (options.players // 10, options.players)
        slowest = max(measure(players, options.requests) for players in sizes)
    print(f"\nThe slowest took {slowest:.1f} ms. The target is {TARGET_MS}.")
    sys.exit(slowest >= TARGET_MS)


if __name__ == "__main__":
    main()

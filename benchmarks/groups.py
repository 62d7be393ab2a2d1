"""Times what clubs, follows and the inbox ask of a large server, on a throwaway SQLite.

    python -m benchmarks.groups [--players 100000] [--requests 30]

Every player is on one leaderboard. The caller, in last place, is in a club of 20 and one of 1,000,
and follows 500. Members are spread evenly over the board.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from itertools import count
from statistics import quantiles
from typing import Any

import django
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from tests.support.servers import service_env

CLUB_SIZES = (20, 1000)
FOLLOWED = 500


def seed(players: int) -> None:
    from accounts.models import User
    from game.social.models import Club, Membership, Stance, Tie
    from leaderboards.board_names import Period, global_board_name
    from leaderboards.models import Tally

    now, everyone = timezone.now(), range(1, players + 1)
    board = global_board_name("medium", Period.ALL, now.date(), None, None)
    figures = {"wins": 1, "time_ms": 100_000, "moves": 90}
    moments = {"stars_at": now, "time_at": now, "moves_at": now}
    User.objects.bulk_create(User(pk=pk, username=f"p{pk}", public_id=f"_{pk}") for pk in everyone)
    Tally.objects.bulk_create(
        Tally(board=board, player_id=pk, stars=players - pk + 1, **figures, **moments)
        for pk in everyone
    )
    for size in CLUB_SIZES:
        club = Club.objects.create(slug=f"of{size}", name=f"Of {size}", created_at=now)
        members = everyone[:: -players // size]
        Membership.objects.bulk_create(
            Membership(club=club, player_id=pk, joined_at=now) for pk in members
        )
    Tie.objects.bulk_create(
        Tie(player_id=players, other_id=pk, stance=Stance.FOLLOWING, made_at=now)
        for pk in everyone[: -1 : players // FOLLOWED]
    )


def cases(players: int) -> dict[str, Callable[[], object]]:
    from django.test import Client

    from accounts.models import User
    from game.social.clubs.notices import CLOSED
    from game.social.inbox.bell import bell_of
    from game.social.inbox.telling import tell

    caller, client, occasions = (
        User.objects.get(pk=players),
        Client(SERVER_NAME="localhost"),
        count(),
    )
    client.force_login(caller)

    def fetching(path: str) -> Callable[[], None]:
        def fetch() -> None:
            assert client.get(path).status_code == 200

        return fetch

    def tell_a_thousand() -> None:
        with transaction.atomic():
            told = range(players - 999, players + 1)
            tell(told, CLOSED, "of20", timezone.now(), occasion=str(next(occasions)))

    groups = ["", *(f"?club=of{size}" for size in CLUB_SIZES), "?following=true"]
    paths = [f"/api/v1/leaderboards/global{group}" for group in groups]
    paths += ["/api/v1/players?search=p5", "/api/v1/following", "/friends", "/clubs/of1000"]
    return {path: fetching(path) for path in paths} | {
        "Telling 1,000 players": tell_a_thousand,
        "The header's count": lambda: bell_of(caller),
    }


def p95_ms(work: Callable[[], Any], repeats: int) -> float:
    times = []
    for _ in range(repeats + 1):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return quantiles(times[1:], n=20, method="inclusive")[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--requests", type=int, default=30)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        env = service_env(folder)
        os.environ.clear()
        os.environ.update(env)
        django.setup()
        call_command("migrate", verbosity=0)
        seed(options.players)
        print(f"{options.players:,} players: p95 in ms")
        for name, work in cases(options.players).items():
            print(f"{name:48}{p95_ms(work, options.requests):8.1f}", flush=True)


if __name__ == "__main__":
    main()

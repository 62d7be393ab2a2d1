"""The time that a profile's parts take, as its player's history grows.

    python -m benchmarks.growth.profile [--games 1000 10000] [--databases sqlite postgresql]

The player has ten games a day, of which one is a daily, and is alone on every board: so each
day, week and month is a trophy. The games have no logs, which a profile never reads.
"""

import json
from collections.abc import Callable
from datetime import timedelta
from statistics import median
from timeit import repeat

from benchmarks.growth.history_backups import empty_place, read_options


def seed(count: int) -> None:
    from accounts.models import User
    from common import server_time
    from game.play.models import Deal, Game, Status
    from game.races.dailies.schedule import DAY, midnight
    from game.races.models import Race
    from leaderboards.recording import record_wins

    player, today = User.objects.create_user("Veteran"), midnight(server_time.now().date())
    deals = Deal.objects.bulk_create(
        Deal(rules_key="medium", number=index + 1, par=80, grade=index % 10 + 1)
        for index in range(count)
    )
    games = []
    for index, deal in enumerate(deals):
        age, turn = divmod(index, 10)
        day, is_won = today - (age + 2) * DAY, turn < 9
        daily = {"kind": "daily", "rules_key": "medium", "starts_at": day, "closes_at": day + DAY}
        games.append(
            Game(
                player=player,
                deal=deal,
                terms_key=("solo", "practice")[turn % 2] if turn else "daily",
                race_id=None if turn else Race.objects.create(deal=deal, **daily).pk,
                started_at=day + timedelta(hours=turn),
                active_at=day + timedelta(hours=turn, minutes=5),
                status=Status.WON if is_won else Status.LOST,
                moves=90 + index % 37,
                stars=3 if is_won else None,
                time_ms=200_000 + 1000 * (index % 97) if is_won else None,
            )
        )
    wins = [game for game in Game.objects.bulk_create(games[::-1]) if game.stars]
    for start in range(0, len(wins), 500):
        record_wins(wins[start : start + 500])


def print_figures(count: int) -> None:
    """Runs in a process of its own, in which Django is set up."""
    from django.db import transaction
    from django.test import Client

    transaction.atomic(seed)(count)
    client = Client(SERVER_NAME="localhost")

    def reading(path: str) -> Callable[[], None]:
        def read() -> None:
            assert client.get(path).status_code == 200

        return read

    paths = [f"/api/v1/players/Veteran{part}" for part in ("", "/progress", "/honours")]
    times = {
        path: 1000 * median(repeat(reading(path), number=1, repeat=7))
        for path in (*paths, "/players/Veteran")
    }
    print(json.dumps(times))


def main() -> None:
    options = read_options(__doc__, usual_games=1000)
    for database in options.databases:
        for games in options.games:
            with empty_place(database) as place:
                place.manage("migrate")
                code = f"from {__spec__.name} import print_figures; print_figures({games})"
                for path, ms in json.loads(place.run(code).splitlines()[-1]).items():
                    print(f"{database:11}{games:7,} games  {path:34}{ms:7.1f} ms")


if __name__ == "__main__":
    main()

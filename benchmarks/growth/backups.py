"""How long a move waits while the server makes its scheduled backup.

    python -m benchmarks.growth.backups [--games 10000 100000] [--databases sqlite postgresql]

A bystander moves on a socket, again and again, first with no backup and then until one is done.
Exits 1 if any move waits as long as the target.
"""

import sys
import time
from functools import partial
from pathlib import Path

from filelock import FileLock

from benchmarks.growth.accounts import TARGET_MS, settled_bystander, time_request
from benchmarks.growth.history_backups import empty_place, read_options, seeded_backup
from tests.support.processes import eventually
from tests.support.servers import embedded_server

_GAMES_EACH = 1000
# The schedule looks only every ten minutes, so this `serve` has it look twice a second.
_EAGER_SERVE = """
from datetime import timedelta
from config.celery import app
app.conf.beat_schedule["analysis.back_up"]["schedule"].run_every = timedelta(seconds=0.5)
from config.cli import main
main()
"""


def measure(database: str, seed: Path, games: int) -> float:
    with empty_place(database) as place:
        place.manage("restore", seed)
        folder = place.folder / "backups"
        settings = place.settings | {"FREECELL_BACKUP_DIR": str(folder)}
        program = sys.executable, "-c", _EAGER_SERVE
        held_back = FileLock(folder / ".lock", thread_local=False)
        with held_back, embedded_server(place.folder, program=program, **settings) as server:

            def back_up() -> None:
                held_back.release()
                eventually(lambda: list(folder.glob("arena-*.zip")), timeout=3600)

            bystander = settled_bystander(place, server.url)
            idle = time_request(place, bystander, partial(time.sleep, 3))
            busy = time_request(place, bystander, back_up)
        (file,) = folder.glob("arena-*.zip")
        size = f"{file.stat().st_size / 2**20:7.0f} MB{busy.answer_seconds:7.1f} s"
        waits = f"{idle.longest_wait_ms:9.0f} ms{busy.longest_wait_ms:7.0f} ms"
        print(f"{games:8,} {database:11}{size}{waits}", flush=True)
        return busy.longest_wait_ms


def main() -> None:
    options, longest = read_options(__doc__, usual_games=10_000), 0.0
    print(f"{'games':>8} {'on':11}{'zip':>10}{'took':>9}{'wait before':>12}{'during':>10}")
    for games in options.games:
        accounts = {f"Player{number}": _GAMES_EACH for number in range(games // _GAMES_EACH)}
        with seeded_backup(f"crowd-{games}", options.keep, accounts, {}) as seed:
            longest = max(longest, *(measure(each, seed, games) for each in options.databases))
    print(f"\nThe longest wait was {longest:.0f} ms. The target is under {TARGET_MS}.")
    sys.exit(longest >= TARGET_MS)


if __name__ == "__main__":
    main()

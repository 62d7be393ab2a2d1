"""How long a restore takes, against the backup that it is of.

    python -m benchmarks.growth.restore [--games 10000 100000] [--databases sqlite postgresql]

Both are the whole command, as an operator runs it. Exits 1 if the largest misses the target.
"""

import sys
import time
from pathlib import Path

from benchmarks.growth.history_backups import Place, empty_place, read_options, seeded_backup

TARGET_RATIO = 2
_GAMES_EACH = 1000


def seconds_for(place: Place, command: str, file: Path) -> float:
    began = time.perf_counter()
    place.manage(command, file)
    return time.perf_counter() - began


def measure(games: int, databases: list[str], keep: Path | None) -> float:
    """Prints a row for each database, and returns the greatest ratio."""
    accounts = {f"Player{number}": _GAMES_EACH for number in range(games // _GAMES_EACH)}
    with seeded_backup(f"crowd-{games}", keep, accounts, {}) as seed, empty_place("sqlite") as old:
        old.manage("restore", seed)
        file, ratios = old.folder / "arena.zip", []
        backup = seconds_for(old, "backup", file)
        for database in databases:
            with empty_place(database) as new:
                restore = seconds_for(new, "restore", file)
            ratios.append(restore / backup)
            print(f"{games:8,} {database:11}{backup:8.1f} s{restore:8.1f} s{ratios[-1]:7.2f}")
    return max(ratios)


def main() -> None:
    options = read_options(__doc__, usual_games=10_000)
    print(f"{'games':>8} {'into':11}{'backup':>10}{'restore':>10}{'ratio':>7}")
    *_, ratio = (measure(games, options.databases, options.keep) for games in sorted(options.games))
    print(f"\nThe largest took {ratio:.2f} times its backup. The target is {TARGET_RATIO}.")
    sys.exit(ratio > TARGET_RATIO)


if __name__ == "__main__":
    main()

"""Seeded histories, kept as backups so that either database can be filled with them."""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tests.support.servers import manage, postgres, service_env

DATABASES = ("sqlite", "postgresql")
PASSWORD = "a long history"


class Place(NamedTuple):
    """An empty database, with the folder and the settings of a service that would use it."""

    folder: Path
    settings: dict[str, str]

    def manage(self, *arguments: str | Path) -> str:
        return str(manage(service_env(self.folder / "data", **self.settings), *arguments))

    def run(self, code: str) -> str:
        return self.manage("shell", "--verbosity=0", "--command", code)


def read_options(description: str | None, usual_games: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    sizes = [usual_games, 10 * usual_games]
    parser.add_argument("--games", type=int, nargs="+", default=sizes)
    parser.add_argument("--databases", choices=DATABASES, nargs="+", default=DATABASES)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the seeds for later runs")
    return parser.parse_args()


@contextmanager
def empty_place(database: str) -> Iterator[Place]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        settings = {}
        if database == "postgresql":
            settings["DATABASE_URL"] = stack.enter_context(postgres()).url
        yield Place(Path(folder), settings)


@contextmanager
def seeded_backup(
    name: str, keep: Path | None, accounts: dict[str, int], guests: dict[str, int]
) -> Iterator[Path]:
    with empty_place("sqlite") as place:
        file = ((keep or place.folder) / f"{name}.zip").resolve()
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            place.manage("migrate")
            place.run(
                "from benchmarks.growth.history_seed import seed\n"
                f"seed({PASSWORD!r}, {accounts!r}, {guests!r})"
            )
            place.manage("backup", file)
        yield file


def veterans_backup(games: int, keep: Path | None) -> AbstractContextManager[Path]:
    """An account and a guest with that many games each, a rival, and two lesser guests."""
    accounts = {"Veteran": games, "Rival": games}
    guests = {"EmptyGuest": 0, "SmallGuest": 10, "LargeGuest": games}
    return seeded_backup(f"veterans-{games}", keep, accounts, guests)


def measure_veterans(
    options: argparse.Namespace, measure: Callable[[str, Path], Any]
) -> dict[str, list[Any]]:
    """By database, the figures at each size. Each must have counted all of its `games`."""
    tables: dict[str, list[Any]] = {database: [] for database in options.databases}
    for games in options.games:
        with veterans_backup(games, options.keep) as backup:
            for database, rows in tables.items():
                rows.append(measure(database, backup))
                assert rows[-1].games == games
    return tables

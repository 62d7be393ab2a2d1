"""Times pages, new games and sweepers as the races under way and the guarded deals multiply.

    python -m benchmarks.growth.guard [--database sqlite|postgresql]

There are ten finished races for each that is under way. Each size has a database and a process of
its own, and they take turns, so that a slow moment falls on all. Exits 1 if a cost grows by half.
"""

import argparse
import os
import sys
import tempfile
import timeit
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack
from statistics import median

import django
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from tests.support.servers import postgres, service_env

MOST_GROWTH = 1.5
# Races under way, and deals under guard, counting theirs.
SIZES = ((100, 100), (1100, 1100), (1100, 10_000))
FINISHED_PER_RACE = 10
HISTORY_LENGTH = 50
CALLS = 21
# Once a day, it looks at each open solo game. Only its growth with the races is judged.
GROWS_WITH_SOLOS = "analysis.purge_fingerprints"

_jobs: dict[str, Callable[[], object]] = {}


def set_up(env: dict[str, str], races: int, deals: int) -> list[str]:
    os.environ.clear()
    os.environ.update(env)
    django.setup()
    from benchmarks.growth import races_seed
    from benchmarks.growth.guarded_work import guarded_work

    call_command("migrate", verbosity=0)
    races_seed.add_races(FINISHED_PER_RACE * races, timezone.now(), finished=True)
    races_seed.add_races(races, timezone.now())
    races_seed.add_guarded_deals(deals - races, timezone.now())
    races_seed.add_to_pool(CALLS)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # As autovacuum would.
    _jobs.update(guarded_work(HISTORY_LENGTH))
    return list(_jobs)


def time_ms(name: str) -> float:
    return 1000 * timeit.timeit(_jobs[name], number=1)


def medians_ms(sites: Sequence[Executor], name: str) -> list[float]:
    turns = [[site.submit(time_ms, name).result() for site in sites] for _ in range(CALLS)]
    return [median(times) for times in zip(*turns, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=("sqlite", "postgresql"), default="sqlite")
    options = parser.parse_args()
    with ExitStack() as stack:
        sites = []
        for size in SIZES:
            env = service_env(stack.enter_context(tempfile.TemporaryDirectory()))
            if options.database == "postgresql":
                env["DATABASE_URL"] = stack.enter_context(postgres()).url
            sites.append(stack.enter_context(ProcessPoolExecutor(1)))
            names = sites[-1].submit(set_up, env, *size).result()

        print(f"{'Races under way':32}" + "".join(f"{races:12,}" for races, _ in SIZES))
        print(f"{'Guarded deals':32}" + "".join(f"{deals:12,}" for _, deals in SIZES))
        worst = 0.0
        for name in names:
            times = medians_ms(sites, name)
            growth = [ms / times[0] for ms in times[1:]]
            worst = max(worst, *growth[: 1 if name == GROWS_WITH_SOLOS else None])
            cells = [f"{ms:9.1f} ms" for ms in times] + [f"{ratio:7.2f}x" for ratio in growth]
            print(f"{name:32}{''.join(cells)}", flush=True)
    sys.exit(worst > MOST_GROWTH)


if __name__ == "__main__":
    main()

"""python -m benchmarks.load {crowd,tournament,costs,hogs,daily,actions,verification}"""

import argparse
import resource
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

import uvloop

from benchmarks.load import actions, costs, crowd, daily, hogs, tournament, verification
from benchmarks.load.service import DEPLOYMENTS, Service, running
from tests.support.processes import ROOT

MOST_PLAYERS = 10_000

# Each takes the service and the number of players. It may return figures, of which less is better.
WORKS: dict[str, Callable[[Service, int], Coroutine[Any, Any, dict[str, float] | None]]] = {
    "crowd": crowd.measure,
    "tournament": tournament.measure,
    "costs": lambda service, _: costs.measure(service),
    "hogs": lambda service, _: hogs.measure(service),
    "daily": daily.measure,
    "actions": lambda service, _: actions.measure(service),
    "verification": verification.measure,
}
WITH_LIMITS = ("crowd", "tournament", "costs", "hogs")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load")
    parser.add_argument("work", choices=WORKS)
    parser.add_argument("--deployment", choices=DEPLOYMENTS, help="both by default")
    parser.add_argument("--players", type=int, default=1000, help="for the works that have many")
    parser.add_argument("--baseline", type=Path, help="a checkout of another commit, to run too")
    options = parser.parse_args()
    if not 1 <= options.players <= MOST_PLAYERS:
        parser.error(f"--players runs from 1 to {MOST_PLAYERS}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    def run(deployment: str, checkout: Path) -> dict[str, float]:
        print(f"{options.work}, {deployment}{'' if checkout == ROOT else ', baseline'}", flush=True)
        with running(deployment, checkout, limits=options.work in WITH_LIMITS) as service:
            figures = uvloop.run(WORKS[options.work](service, options.players)) or {}
        for name, figure in figures.items():
            print(f"  {name}: {figure:.1f} ms")
        return figures

    deployments = [options.deployment] if options.deployment else DEPLOYMENTS
    for deployment in ["scaled-out"] if options.work == "verification" else deployments:
        ours = run(deployment, ROOT)
        for name, figure in run(deployment, options.baseline).items() if options.baseline else ():
            print(f"  {name}: ours is 1/{figure / ours[name]:.1f} of this")


main()

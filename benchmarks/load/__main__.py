"""python -m benchmarks.load {actions,daily,verification}"""

import argparse
import resource

import uvloop

from benchmarks.load import actions, daily, verification
from benchmarks.load.service import DEPLOYMENTS, running

MOST_PLAYERS = 10_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load")
    parser.add_argument("work", choices=["actions", "daily", "verification"])
    parser.add_argument("--deployment", choices=DEPLOYMENTS, help="both by default")
    parser.add_argument("--players", type=int, default=1000, help="for daily and verification")
    options = parser.parse_args()
    if not 1 <= options.players <= MOST_PLAYERS:
        parser.error(f"--players runs from 1 to {MOST_PLAYERS}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    deployments = [options.deployment] if options.deployment else DEPLOYMENTS
    for deployment in ["scaled-out"] if options.work == "verification" else deployments:
        print(f"{options.work}, {deployment}")
        with running(deployment) as service:
            match options.work:
                case "actions":
                    uvloop.run(actions.measure(service))
                case "daily":
                    uvloop.run(daily.measure(service, options.players))
                case "verification":
                    uvloop.run(verification.measure(service, options.players))


main()

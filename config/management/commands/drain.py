import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from common import server_time
from config.management.options import checked
from operations.activity import under_way
from operations.bulletins import DRAIN_MINUTES, DrainForm, drain, end_drain, standing_bulletin


class Command(BaseCommand):
    help = "Stops new games and races from starting, and waits until it is safe to stop the server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--end", action="store_true", help="let games start again")
        parser.add_argument(
            "--minutes", type=int, default=DRAIN_MINUTES, help="the drain ends by itself after this"
        )
        parser.add_argument("--no-wait", action="store_true", help="begin it, and return at once")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["end"]:
            end_drain(server_time.now())
            self.stdout.write("Games can start again.")
            return
        minutes = checked(DrainForm, options)["minutes"]
        drain(minutes, server_time.now())
        self.stdout.write(f"No new game starts for {minutes} min, or until `drain --end`.")
        if not options["no_wait"]:
            try:
                self._wait()
            except KeyboardInterrupt:
                raise CommandError("Stopped waiting. The drain goes on.") from None

    def _wait(self) -> None:
        told = None
        while not (left := under_way(server_time.now())).is_safe_to_stop:
            if not standing_bulletin(server_time.now()).draining_since:
                raise CommandError("The drain ended before everyone had finished.")
            if left != told:
                self.stdout.write(f"Games in play: {left.games:,}. Races: {left.races:,}.")
                self.stdout.flush()
            told = left
            time.sleep(1)
        self.stdout.write("Nobody is playing. It is safe to stop the server.")

"""What the commands that work through a list of deals share."""

from argparse import ArgumentTypeError, _ActionsContainer
from collections.abc import Iterable

from django.core.management.base import CommandParser
from tqdm import tqdm

from game.commands.offline import OfflineCommand
from game.commands.solving import Answer, Deals

MAX_JOBS = 256

# Work that is over sooner shows no progress bar.
_QUIET_SECONDS = 0.5


class BatchCommand(OfflineCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--jobs", metavar="N", type=_job_count, default=1, help="threads to use (default: 1)"
        )

    def with_progress(self, answers: Iterable[Answer], total: int) -> Iterable[Answer]:
        hidden = not self.stderr.isatty()
        return tqdm(
            answers, total=total, unit=" deals", leave=False, delay=_QUIET_SECONDS, disable=hidden
        )

    def write_each(self, answers: Iterable[str], total: int) -> None:
        # Answers that scroll past on a terminal show progress already, and would break a bar.
        for answer in answers if self.stdout.isatty() else self.with_progress(answers, total):
            self.stdout.write(answer)
            # Ctrl-C ends the process on the spot, so nothing may wait in a buffer.
            self.stdout.flush()


def add_deals_argument(parser: _ActionsContainer, required: bool = False) -> None:
    parser.add_argument(
        "--deals",
        metavar="LIST",
        type=Deals.parse,
        required=required,
        help="numbers and ranges: 1-100,617",
    )


def _job_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MAX_JOBS:
        raise ArgumentTypeError(f"{text[:20]!r} is not a number of jobs from 1 to {MAX_JOBS}.")
    return int(text)

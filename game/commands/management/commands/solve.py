from argparse import ArgumentTypeError
from collections.abc import Iterable
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from game.commands.offline import (
    OfflineCommand,
    add_board_arguments,
    chosen_rules,
)
from game.commands.reports import as_json, as_standard, as_text, summary
from game.commands.solving import (
    Answer,
    Deals,
    Puzzle,
    Tally,
    solve_puzzles,
    survey_deals,
)
from game.engine.deals import deal_board
from game.engine.formats.standard import require_standard
from game.solver import solve, solve_short, warm_up

MAX_JOBS = 256

# Work that is over sooner shows no progress bar.
_QUIET_SECONDS = 0.5


class Command(OfflineCommand):
    help = "Solves numbered deals or a board. Each is winnable, impossible or unknown."

    def add_arguments(self, parser: CommandParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument(
            "--deals", metavar="LIST", type=Deals.parse, help="numbers and ranges: 1-100,617"
        )
        source.add_argument("--board", metavar="FILE", help="a board, or - for standard input")
        super().add_arguments(parser)
        add_board_arguments(parser)
        parser.add_argument("--short", action="store_true", help="search for a short solution")
        parser.add_argument(
            "--jobs", metavar="N", type=_job_count, default=1, help="threads to use (default: 1)"
        )
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--json", action="store_true", help="print a line of JSON a deal")
        output.add_argument(
            "--summary", action="store_true", help="print only totals and the deals not won"
        )
        output.add_argument(
            "--standard", action="store_true", help="print moves in standard notation"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        rules = chosen_rules(options["variant"], options["cells"])
        deals, short, jobs = options["deals"], options["short"], options["jobs"]
        puzzles: Iterable[Puzzle]
        if deals:
            puzzles = (Puzzle(number, deal_board(number, rules)) for number in deals)
        else:
            board, rules = self.given_board(options)
            puzzles = [Puzzle(None, board)]
        if options["standard"]:
            require_standard(rules)
        warm_up(show_progress=self.stderr.isatty())

        answers = solve_puzzles(puzzles, rules, solve_short if short else solve, jobs)
        total = len(deals) if deals else 1
        if options["summary"]:
            tallies = (
                survey_deals(deals, rules, jobs)
                if deals and not short
                else (Tally(deal, found.verdict, len(found.moves)) for deal, _, found in answers)
            )
            self.stdout.write(summary(self._with_progress(tallies, total), with_mean=short))
            return
        # Answers that scroll past on a terminal show progress already, and would break a bar.
        for solved in answers if self.stdout.isatty() else self._with_progress(answers, total):
            if options["standard"]:
                self.stdout.write(as_standard(solved, rules))
            else:
                self.stdout.write(as_json(solved) if options["json"] else as_text(solved))
            # Ctrl-C ends the process on the spot, so nothing may wait in a buffer.
            self.stdout.flush()

    def _with_progress(self, answers: Iterable[Answer], total: int) -> Iterable[Answer]:
        hidden = not self.stderr.isatty()
        return tqdm(
            answers, total=total, unit=" deals", leave=False, delay=_QUIET_SECONDS, disable=hidden
        )


def _job_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MAX_JOBS:
        raise ArgumentTypeError(f"{text[:20]!r} is not a number of jobs from 1 to {MAX_JOBS}.")
    return int(text)

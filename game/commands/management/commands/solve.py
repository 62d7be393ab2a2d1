from collections.abc import Iterable
from typing import Any

from django.core.management.base import CommandParser

from game.commands.batches import BatchCommand, add_deals_argument
from game.commands.offline import add_board_arguments, chosen_rules
from game.commands.reports import as_json, as_standard, as_text, summary
from game.commands.solving import Puzzle, Tally, solve_puzzles, survey_deals
from game.engine.deals import deal_board
from game.engine.formats.standard import require_standard
from game.solver import solve, solve_short, warm_up


class Command(BatchCommand):
    help = "Solves numbered deals or a board. Each is winnable, impossible or unknown."

    def add_arguments(self, parser: CommandParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        add_deals_argument(source)
        source.add_argument("--board", metavar="FILE", help="a board, or - for standard input")
        super().add_arguments(parser)
        add_board_arguments(parser)
        parser.add_argument("--short", action="store_true", help="search for a short solution")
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
            self.stdout.write(summary(self.with_progress(tallies, total), with_mean=short))
        elif options["standard"]:
            self.write_each((as_standard(solved, rules) for solved in answers), total)
        else:
            self.write_each(map(as_json if options["json"] else as_text, answers), total)

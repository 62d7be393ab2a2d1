import json
from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandParser

from game.commands.batches import BatchCommand, add_deals_argument
from game.commands.offline import chosen_rules
from game.commands.solving import in_order
from game.engine.deals import deal_board
from game.solver import Grading, grade_board, warm_up
from game.solver.grading import HARDEST


class Command(BatchCommand):
    help = "Says how hard numbered deals are: a grade from 1 to 10, and the fewest cells that win."

    def add_arguments(self, parser: CommandParser) -> None:
        add_deals_argument(parser, required=True)
        super().add_arguments(parser)
        parser.add_argument("--json", action="store_true", help="print a line of JSON a deal")

    def handle(self, *args: Any, **options: Any) -> None:
        rules, deals = chosen_rules(options["variant"]), options["deals"]
        written = _as_json if options["json"] else _as_text
        warm_up(show_progress=self.stderr.isatty())

        def line_for(deal: int) -> str:
            return written(deal, grade_board(deal_board(deal, rules), rules))

        self.write_each(in_order(line_for, deals, options["jobs"]), len(deals))


def _as_json(deal: int, grading: Grading) -> str:
    return json.dumps({"deal": deal, **asdict(grading)})


def _as_text(deal: int, grading: Grading) -> str:
    cells = "unknown" if grading.fewest_cells is None else grading.fewest_cells
    figures = f"grade {grading.grade}, hardness {grading.hardness}, fewest cells {cells}"
    return f"Deal {deal}: {figures}{' (impossible)' if grading.hardness == HARDEST else ''}"

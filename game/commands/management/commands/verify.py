from typing import Any

from django.core.management.base import CommandError, CommandParser

from game.commands.offline import (
    STANDARD_INPUT,
    OfflineCommand,
    add_board_arguments,
    chosen_rules,
    counted,
    deal_number,
    text_of,
)
from game.engine.deals import deal_board
from game.engine.formats.solutions import read_solution
from game.engine.replay import replay


class Command(OfflineCommand):
    help = "Replays a solution. Exits with 0 if it wins; else with 1, naming the move and why."

    def add_arguments(self, parser: CommandParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("--deal", metavar="N", type=deal_number, help="the deal's number")
        source.add_argument("--board", metavar="FILE", help="a board, or - for standard input")
        super().add_arguments(parser)
        add_board_arguments(parser)
        parser.add_argument(
            "solution", metavar="FILE", help="moves in either notation, or - for standard input"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["board"] == options["solution"] == STANDARD_INPUT:
            raise CommandError("Standard input can hold the board or the moves, but not both.")
        rules = chosen_rules(options["variant"], options["cells"])
        number = options["deal"]
        start, rules = (deal_board(number, rules), rules) if number else self.given_board(options)
        with text_of(options["solution"]) as text:
            log = read_solution(text, start, rules)

        state, fault = replay(start, rules, log)
        if fault:
            raise CommandError(str(fault))
        if not state.won:
            raise CommandError(
                f"Every move is legal, but the game is not won: after move {len(log)} "
                f"({log[-1]}), {state.board.cards_home} of {rules.pack_size} cards are home."
            )
        self.stdout.write(f"Won in {counted(state.moves, 'move')}.")

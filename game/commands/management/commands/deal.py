import json
from typing import Any

from django.core.management.base import CommandParser

from game.commands.offline import OfflineCommand, chosen_rules, deal_number
from game.engine.deals import deal_board
from game.engine.formats.boards import write_board


class Command(OfflineCommand):
    help = "Prints a numbered deal as fc-solve's board text."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", metavar="N", type=deal_number, help="the deal's number")
        super().add_arguments(parser)
        parser.add_argument("--json", action="store_true", help="print the API's board instead")

    def handle(self, *args: Any, **options: Any) -> None:
        rules = chosen_rules(options["variant"])
        board = deal_board(options["number"], rules)
        text = json.dumps(board.to_json()) if options["json"] else write_board(board, rules)
        self.stdout.write(text)

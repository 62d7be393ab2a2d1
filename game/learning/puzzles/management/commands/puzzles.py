import json
from argparse import ArgumentTypeError
from itertools import islice
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from game.commands.offline import OfflineCommand
from game.engine.formats.boards import write_board
from game.engine.variants import DIFFICULTIES, MEDIUM
from game.learning.puzzles.generator.making import Maker
from game.learning.puzzles.generator.problems import Goal, Problem
from game.solver import warm_up

MOST_PUZZLES = 1_000_000

_GOALS = {
    Goal.CARD: "Send {card} home",
    Goal.COLUMN: "Empty a column",
    Goal.CELLS: "Empty every cell",
    Goal.FINISH: "Leave only foundation moves",
}


class Command(OfflineCommand):
    help = "Makes puzzles from simulated play, each with a proven par and a solution."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--count", metavar="N", type=_count, default=10, help="how many (default: 10)"
        )
        parser.add_argument(
            "--seed", metavar="S", type=int, help="the same seed gives the same puzzles"
        )
        parser.add_argument(
            "--variant",
            choices=list(DIFFICULTIES),
            default=MEDIUM.key,
            help=f"five, four or three cells (default: {MEDIUM.key})",
        )
        parser.add_argument("--json", action="store_true", help="print a line of JSON a puzzle")

    def handle(self, *args: Any, **options: Any) -> None:
        warm_up(show_progress=self.stderr.isatty())
        made = Maker(options["seed"]).from_simulated_play(DIFFICULTIES[options["variant"]])
        # Puzzles that scroll past on a terminal show progress already, and would break a bar.
        hidden = self.stdout.isatty() or not self.stderr.isatty()
        count = options["count"]
        for problem in tqdm(
            islice(made, count), total=count, unit=" puzzles", leave=False, disable=hidden
        ):
            self.stdout.write(_as_json(problem) if options["json"] else _as_text(problem))
            self.stdout.flush()


def _as_json(problem: Problem) -> str:
    return json.dumps({**problem.to_json(), "moves": list(map(str, problem.moves))})


def _as_text(problem: Problem) -> str:
    goal = _GOALS[problem.goal].format(card=problem.card)
    board = write_board(problem.board, problem.rules).rstrip()
    solution = " ".join(map(str, problem.moves))
    return f"{goal} in {problem.par} moves.\n{board}\nSolution: {solution}\n\n"


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 20 or not 1 <= int(text) <= MOST_PUZZLES:
        raise ArgumentTypeError(f"{text[:20]!r} is not a count from 1 to {MOST_PUZZLES:,}.")
    return int(text)

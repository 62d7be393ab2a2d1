"""What `deal`, `solve` and `verify` share: they need no database, and behave well in a pipe."""

import json
import os
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from django.core.management import find_commands, load_command_class
from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.engine.board import Board
from game.engine.deals import FIRST_DEAL, LAST_DEAL
from game.engine.errors import EngineError, MalformedError
from game.engine.formats.boards import understand_board
from game.engine.formats.directions import Direction
from game.engine.formats.text import MAX_TEXT_LENGTH
from game.engine.formats.titles import MAX_CELLS, stated_cells
from game.engine.rules import Rules
from game.engine.variants import DIFFICULTIES, VARIANTS, find_rules

STANDARD_INPUT = "-"

# No character takes more than four bytes, so a longer file is already past the readers' limit.
_MOST_BYTES = 4 * (MAX_TEXT_LENGTH + 2)


class OfflineCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--variant",
            metavar="V",
            default="freecell",
            help=f"one of {', '.join(DIFFICULTIES | VARIANTS)} (default: freecell)",
        )

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except EngineError as error:
            raise CommandError(error.message) from error

    def run_from_argv(self, argv: list[str]) -> None:
        # Python's own handlers print a traceback, and must wait for a compiled search to return.
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        if sys.platform != "win32":
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        super().run_from_argv(argv)

    def given_board(self, options: dict[str, Any]) -> tuple[Board, Rules]:
        """The board of `--board`, and its rules, since the file may state its number of cells."""
        told = options["lines"] and Direction(options["lines"])
        with text_of(options["board"]) as text:
            cells = stated_cells(text) if options["cells"] is None else options["cells"]
            rules = chosen_rules(options["variant"], cells)
            understood = understand_board(text, rules, told)
            board = understood.board()
        if understood.is_close:
            self.stderr.write(
                "The board's lines were read as columns. If they are rows, add --lines rows.",
                style_func=str,
            )
        return board, rules


def run_if_offline(app: str, argv: list[str]) -> bool:
    """Runs one of an app's commands without setting up the site, which takes longer than most."""
    names = find_commands(os.fspath(Path(import_module(app).__path__[0], "management")))
    if len(argv) < 2 or argv[1] not in names:
        return False
    # NumPy would start a thread for each core, to spin in wait for algebra that never comes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    load_command_class(app, argv[1]).run_from_argv(argv)
    return True


def add_board_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lines",
        choices=[direction.value for direction in Direction],
        help="what the lines of the board are (default: as the text shows)",
    )
    parser.add_argument(
        "--cells",
        metavar="N",
        type=int,
        choices=range(MAX_CELLS + 1),
        help=f"play with this many cells, 0 to {MAX_CELLS}",
    )


def deal_number(text: str) -> int:
    digits = text.strip().removeprefix("#")
    if not digits.isdecimal() or len(digits) > 20 or not FIRST_DEAL <= int(digits) <= LAST_DEAL:
        raise ArgumentTypeError(
            f"{text[:20]!r} is not a deal number. They run from {FIRST_DEAL} to {LAST_DEAL}."
        )
    return int(digits)


def chosen_rules(variant: str, cells: int | None = None) -> Rules:
    is_difficulty = variant.strip().lower() in (*DIFFICULTIES, "normal")
    rules = find_rules(difficulty=variant) if is_difficulty else find_rules(variant)
    if cells is None or cells == rules.cells:
        return rules
    fewest = max(rules.filled_cells, default=-1) + 1
    if cells < fewest:
        raise CommandError(f"{rules.name} deals a card to cell {fewest}, so it needs that many.")
    return replace(rules, cells=cells, difficulty=None)


@contextmanager
def text_of(name: str) -> Iterator[str]:
    """The text of a file or of standard input. Errors in reading it are put under its name."""
    is_piped = name == STANDARD_INPUT
    try:
        with nullcontext(sys.stdin.buffer) if is_piped else Path(name).open("rb") as file:
            data = file.read(_MOST_BYTES)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error
    try:
        yield data.decode(json.detect_encoding(data), errors="replace")
    except MalformedError as error:
        raise CommandError(f"{'Standard input' if is_piped else name}: {error}") from error


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"

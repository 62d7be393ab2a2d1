"""Standard notation: `3a`, `a7`, `8h`, and fc-solve's `26v4` for a run of four."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from game.engine.board import Board
from game.engine.cards import KING
from game.engine.errors import MalformedError
from game.engine.moves import HOME, Area, Move, Place, cell, column
from game.engine.options import top_run
from game.engine.referee import apply_move, run_limit
from game.engine.rules import Rules

_COLUMN_NAMES = "123456789"
# fc-solve skips h, which is home, and the two letters after it.
_CELL_NAMES = "abcdefgklm"
_PLACES = (
    {name: column(slot) for slot, name in enumerate(_COLUMN_NAMES)}
    | {name: cell(slot) for slot, name in enumerate(_CELL_NAMES)}
    | {"h": HOME}
)
_NAMES = {place: name for name, place in _PLACES.items()}
_PLACE = f"[{''.join(_PLACES)}]"
_MOVE = re.compile(rf"({_PLACE})-?({_PLACE})(?:v([1-9a-f]|[1-5][0-9a-f]))?")

_MOVES_A_LINE = 10


class Written(NamedTuple):
    """A move whose size may be left for the reader to work out."""

    source: Place
    target: Place
    size: int | None


def parse_standard(token: str, rules: Rules) -> Written | None:
    match = _MOVE.fullmatch(token.lower())
    if not match:
        return None
    source, target, size = match.groups()
    return Written(_place(source, rules), _place(target, rules), int(size, 16) if size else None)


def _place(name: str, rules: Rules) -> Place:
    # Where no cell has that name, people write f for the foundations.
    return HOME if name == "f" and _PLACES[name].slot >= rules.cells else _PLACES[name]


def require_standard(rules: Rules) -> None:
    """Refuses a game in which some pile has no one-character name."""
    if rules.columns > len(_COLUMN_NAMES) or rules.cells > len(_CELL_NAMES):
        raise MalformedError(
            "no_standard_notation",
            f"Standard notation names {len(_COLUMN_NAMES)} columns and {len(_CELL_NAMES)} cells "
            f"at most, so moves of {rules.name} are written t3-c1, t10-f or t3-t5x4.",
        )


def meanings(written: Written, board: Board, rules: Rules) -> list[Move]:
    """What a written move may stand for, likeliest first. If it is illegal, one illegal move."""
    source, target, size = written
    between_columns = all(
        place.area is Area.COLUMN and place.slot < rules.columns for place in (source, target)
    )
    if size or not between_columns:
        return [Move(source, target, size or 1)]

    run, pile = top_run(board.columns[source.slot], rules), board.columns[target.slot]
    fitting = [
        size
        for size, head in enumerate(reversed(run), start=1)
        if (rules.stacks(head, pile[-1]) if pile else not rules.kings_only or head.rank == KING)
    ]
    limit = run_limit(board, target.slot, rules)
    sizes = [size for size in reversed(fitting) if size <= limit] or fitting[:1] or [1]
    # Microsoft FreeCell uses only the cells to carry a run into an empty column.
    usual = min(len(run), board.cells.count(None) + 1)
    return [Move(source, target, size) for size in sorted(sizes, key=lambda size: size != usual)]


def write_standard(start: Board, rules: Rules, moves: Iterable[Move]) -> str:
    """Every move, ten to a line, with a size wherever a reader would have to guess.

    Raises MalformedError if the game has too many piles, and IllegalError for an illegal move.
    """
    require_standard(rules)
    board, tokens = start, []
    for move in moves:
        before, board = board, apply_move(board, move, rules)
        token = _NAMES[move.source] + _NAMES[move.target]
        is_plain = meanings(Written(move.source, move.target, None), before, rules) == [move]
        fills_column_with_run = move.size > 1 and not before.columns[move.target.slot]
        tokens.append(token if is_plain and not fills_column_with_run else f"{token}v{move.size:x}")
    return "".join(
        " ".join(tokens[first : first + _MOVES_A_LINE]) + "\n"
        for first in range(0, len(tokens), _MOVES_A_LINE)
    )

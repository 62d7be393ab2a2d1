"""Takes the moves from what fc-solve prints, in any of its display modes."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from game.engine.formats.layouts import EMPTY_CELL, Layout, read_layouts
from game.engine.formats.text import Line
from game.engine.moves import HOME, Move, Place, cell, column

_STATISTICS = re.compile(
    r"\s*(This game is solve?able|Total number of states checked|This scan generated)",
    re.IGNORECASE,
)
_GAVE_UP = re.compile(r"\s*(I could not solve this game|Iterations count exceeded)", re.IGNORECASE)
_FOUNDATIONS = re.compile(r"\bH-\w+ +C-\w+ +D-\w+ +S-\w+", re.IGNORECASE)
_SHORT_MOVE = re.compile(r"\s*Move:", re.IGNORECASE)
_WORDED_OPENING = re.compile(r"\s*Move\s+(?:a\s+card|\d+\s+cards)\s+from\b", re.IGNORECASE)
_WORDED_MOVE = re.compile(
    r"Move (?:a card|(?P<size>[1-9]\d?) cards) from (?P<source>(?:stack|freecell) \d\d?) "
    r"to (?P<target>(?:stack|freecell) \d\d?|the foundations)",
    re.IGNORECASE,
)


def move_lines(lines: list[Line], most_moves: int) -> list[Line]:
    """The lines without fc-solve's boards and statistics, and its worded moves in our notation.

    Text from elsewhere passes through. Of bare boards, no more are read than show `most_moves`.
    """
    for line in lines:
        if _GAVE_UP.match(line.text):
            raise line.error("empty_solution", "fc-solve found no solution, so there are no moves.")
    lines = [line for line in lines if not _STATISTICS.match(line.text)]
    if not any(_FOUNDATIONS.search(line.text) for line in lines):
        return list(map(_in_notation, lines))
    moves = [
        line for line in lines if _SHORT_MOVE.match(line.text) or _WORDED_OPENING.match(line.text)
    ]
    return list(map(_in_notation, moves)) or list(islice(_moves_between_boards(lines), most_moves))


def _in_notation(line: Line) -> Line:
    match = _WORDED_MOVE.fullmatch(" ".join(line.text.split()))
    if not match:
        # It would pass for prose.
        if _WORDED_OPENING.match(line.text):
            raise line.error("malformed_move", "this is not one of fc-solve's moves.")
        return line
    move = Move(_place(match["source"]), _place(match["target"]), int(match["size"] or 1))
    return line._replace(text=str(move))


def _place(words: str) -> Place:
    kind, slot = words.lower().split()
    if kind == "the":
        return HOME
    return column(int(slot)) if kind == "stack" else cell(int(slot))


def _moves_between_boards(lines: list[Line]) -> Iterator[Line]:
    """By default fc-solve prints only positions, each one move from the last."""
    boards = ((layout.lines[0], _pile_sizes(layout)) for layout in read_layouts(lines))
    for (_, before), (line, after) in pairwise(boards):
        changes = {place: after.get(place, 0) - before.get(place, 0) for place in before | after}
        sources = [place for place, change in changes.items() if change < 0]
        targets = [place for place, change in changes.items() if change > 0] or [HOME]
        if len(sources) != 1 or len(targets) != 1:
            raise line.error("malformed_solution", "this board is not one move from the last.")
        yield line._replace(text=str(Move(sources[0], targets[0], -changes[sources[0]])))


def _pile_sizes(layout: Layout) -> dict[Place, int]:
    return {column(slot): len(line.tokens) for slot, line in enumerate(layout.lines)} | {
        cell(slot): 1 for slot, name in enumerate(layout.tokens("cells")) if name != EMPTY_CELL
    }

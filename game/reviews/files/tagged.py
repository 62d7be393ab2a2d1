"""Standard notation under tags such as `# Deal: 617`, which other programs skip as comments."""

import re
from collections import defaultdict

from game.engine.board import Board
from game.engine.errors import IllegalError, MalformedError
from game.engine.formats.boards import write_board
from game.engine.formats.solutions import read_entries
from game.engine.formats.standard import Written, meanings, require_standard, write_standard
from game.engine.formats.text import split_lines
from game.engine.referee import apply_move
from game.engine.rules import Rules
from game.engine.state import GameState

_TAG = re.compile(r"\s*§\s*(variant|difficulty|deal|board|auto-play)\s*:(.*)", re.IGNORECASE)


def has_notation(rules: Rules) -> bool:
    try:
        require_standard(rules)
    except MalformedError:
        return False
    return True


def write_tagged(state: GameState, number: int | None) -> str:
    """The moves that stand. The notation has no word for an undo, a hint or a time."""
    rules = state.rules
    moves = (move for taken in state.undo_stack for move in taken.step)
    tags = [f"Variant: {rules.variant}"]
    if rules.difficulty:
        tags.append(f"Difficulty: {rules.difficulty}")
    if number:
        tags.append(f"Deal: {number}")
    else:
        tags += (f"Board: {line}" for line in write_board(state.start, rules).splitlines())
    tags.append("Auto-play: none")
    return "".join(f"# {tag}\n" for tag in tags) + write_standard(state.start, rules, moves)


def read_tags(text: str) -> dict[str, str]:
    """By name in lower case. The lines of a repeated tag are joined."""
    found = defaultdict(list)
    # Under another sign, tags are not dropped as comments, and are tidied like any other line.
    for line in split_lines(text.replace("#", "§")):
        if match := _TAG.match(line.text):
            found[match[1].lower()].append(match[2].strip())
    return {name: "\n".join(lines) for name, lines in found.items()}


def read_as_written(text: str, start: Board, rules: Rules) -> list[str] | None:
    """The moves with nothing played between them. None unless all are legal standard notation."""
    board, log = start, []
    for _, written in read_entries(text, rules):
        if not isinstance(written, Written):
            return None
        move = meanings(written, board, rules)[0]
        try:
            board = apply_move(board, move, rules)
        except IllegalError:
            return None
        log.append(str(move))
    return log

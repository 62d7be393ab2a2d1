"""Boards as text, in columns as fc-solve has them or in rows, or as the API's JSON."""

from game.engine.board import Board
from game.engine.cards import RANKS
from game.engine.deals import is_freshly_dealt
from game.engine.errors import MalformedError
from game.engine.formats.board_json import board_from_json
from game.engine.formats.board_text import understand_layout
from game.engine.formats.directions import Direction, Understood
from game.engine.formats.layouts import EMPTY_CELL, read_layouts
from game.engine.formats.text import blaming_encoding, json_object, split_lines
from game.engine.foundations import base_rank
from game.engine.rules import Rules

__all__ = ["board_from_json", "read_board", "understand_board", "write_board"]


def read_board(text: str, rules: Rules, lines: Direction | None = None) -> Board:
    """The board in the text, or the first of fc-solve's output. Raises MalformedError.

    The text may state its number of cells, so take `rules` from `titles.stated_rules`.
    """
    return understand_board(text, rules, lines).board()


def understand_board(text: str, rules: Rules, lines: Direction | None = None) -> Understood:
    """As `read_board`, but a text that reads two ways is not yet an error."""
    with blaming_encoding(text):
        if (data := json_object(text)) is not None:
            return Understood({Direction.COLUMNS: board_from_json(data, rules)}, Direction.COLUMNS)
        layout = next(read_layouts(split_lines(text)), None)
        if layout is None:
            raise MalformedError(
                "empty_board", "There are no cards here. Write a line for each column: JD KD 2S 4C."
            )
        return understand_layout(layout, rules, lines)


def write_board(board: Board, rules: Rules) -> str:
    """Text that `read_board` reads back as the same board, ending in a newline."""
    lines = []
    if board.cards_home:
        tops = (
            f"{suit}-{RANKS[pile[-1].rank - 1] if pile else 0}"
            for suit, pile in zip(rules.foundation_suits, board.foundations, strict=True)
        )
        lines.append(f"Foundations: {' '.join(tops)}")
    if rules.chosen_base and (base := base_rank(board, rules)):
        lines.append(f"Base: {RANKS[base - 1]}")
    if any(board.cells):
        lines.append(f"Freecells: {' '.join(str(card or EMPTY_CELL) for card in board.cells)}")
    # Lines that never grow longer could be rows. fc-solve's colon says that they are not.
    heights = list(map(len, board.columns))
    is_like_rows = all(heights) and heights == sorted(heights, reverse=True)
    mark = ": " if is_like_rows and not is_freshly_dealt(board, rules) else ""
    lines += (mark + " ".join(map(str, pile)) or ":" for pile in board.columns)
    return "\n".join(lines) + "\n"

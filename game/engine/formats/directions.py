"""Decides whether the lines of a written board are its columns or its rows."""

from collections.abc import Callable
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from game.engine.board import Board
from game.engine.deals import FIRST_DEAL, deal_board, is_freshly_dealt
from game.engine.errors import MalformedError
from game.engine.formats.layouts import Layout
from game.engine.formats.positions import wrong_count
from game.engine.formats.rows import Rows, dealt_across, read_rows
from game.engine.rules import Rules

_HOW_TO_CHOOSE = 'Set "lines" (--lines on the command line) to'
_ADVICE = (
    "Write a line for each column, with ':' for an empty one, "
    "or a line for each row, with '-' for each gap."
)


class Direction(StrEnum):
    """What each line of cards is."""

    COLUMNS = "columns"
    ROWS = "rows"


class Understood(NamedTuple):
    """Each position that a text can be read as, and the one that it is taken for."""

    boards: dict[Direction, Board]
    # If the text does not show which, the error that asks.
    choice: Direction | MalformedError
    # The choice goes by fc-solve's convention, and the other reading is as likely a game.
    is_close: bool = False

    def board(self) -> Board:
        if isinstance(self.choice, MalformedError):
            raise self.choice
        return self.boards[self.choice]


def arrange(
    layout: Layout,
    written: Board,
    rules: Rules,
    told: Direction | None,
    require_cards: Callable[[], None],
) -> Understood:
    """`written` has a pile for each line. `require_cards` checks what no direction changes."""
    tableau = layout.tableau
    told = Direction.COLUMNS if tableau.is_drawn else told
    rows = read_rows(tableau, written, rules)
    columns = _in_columns(layout, written, rules, may_pad=bool(told or rows.board))
    boards = {
        direction: board
        for direction, board in ((Direction.COLUMNS, columns), (Direction.ROWS, rows.board))
        if board and not (tableau.is_drawn and direction is Direction.ROWS)
    }
    told = told or (Direction.ROWS if tableau.says_rows else None)
    miscount = wrong_count("column", len(layout.lines), rules.columns, rules, _ADVICE)

    if rows.fault and (told is Direction.ROWS or (not told and not columns and rows.is_wide)):
        require_cards()
        raise rows.fault
    if not boards or (told and told not in boards):
        raise miscount
    require_cards()
    if told:
        return Understood(boards, told)
    if not rows.board:
        return Understood(boards, Direction.COLUMNS)
    choice = _shown(layout, written, rows, rules)
    if choice is None and columns:
        return Understood(boards, _ambiguity(columns, rows.board, len(layout.lines)))
    if choice is None:
        advice = f'If they are rows, say so. {_HOW_TO_CHOOSE} "rows".'
        return Understood(
            boards, wrong_count("column", len(layout.lines), rules.columns, rules, advice)
        )
    is_close = choice is Direction.COLUMNS and _could_be_played(rows.board, rules)
    return Understood(boards, choice, is_close and not tableau.is_labelled)


def _shown(layout: Layout, written: Board, rows: Rows, rules: Rules) -> Direction | None:
    """The direction that the text itself shows, when its lines can be rows."""
    assert rows.board
    as_columns, as_rows = _could_be_played(written, rules), _could_be_played(rows.board, rules)
    if len(layout.lines) != rules.columns:
        is_column_short = len(layout.lines) < rules.columns and as_columns
        if rows.has_gaps or is_freshly_dealt(rows.board, rules):
            return Direction.ROWS
        if as_rows and rows.is_wide and not is_column_short:
            return Direction.ROWS
        has_blanks = layout.tableau.empty_columns(rules.columns) is not None
        return Direction.COLUMNS if has_blanks and not (as_rows and rows.is_wide) else None

    # fc-solve reads these lines as columns, so it takes evidence to read them otherwise.
    if rows.has_gaps and as_rows and not as_columns:
        return Direction.ROWS
    if layout.tableau.is_labelled or is_freshly_dealt(written, rules):
        return Direction.COLUMNS
    if rows.has_gaps:
        return Direction.ROWS if as_rows == as_columns else None
    if as_columns != as_rows:
        return Direction.COLUMNS if as_columns else None
    return Direction.COLUMNS if layout.headed else None


def _could_be_played(board: Board, rules: Rules) -> bool:
    """Whether every card that lies deeper than a deal reaches was put there by a legal move."""
    dealt = deal_board(FIRST_DEAL, rules).columns
    return all(
        rules.stacks(card, under)
        for pile, fresh in zip(board.columns, dealt, strict=False)
        for under, card in pairwise(pile[len(fresh) - 1 :])
    )


def _in_columns(layout: Layout, written: Board, rules: Rules, may_pad: bool) -> Board | None:
    """With `may_pad`, columns that are not written at all are empty, and come last."""
    if len(layout.lines) > rules.columns:
        return None
    if len(layout.lines) == 1 and (dealt := dealt_across(written, rules)):
        cards = iter(written.columns[0])
        return dealt._replace(
            columns=tuple(tuple(next(cards) for _ in pile) for pile in dealt.columns)
        )
    empty = layout.tableau.empty_columns(rules.columns)
    if empty is None and not may_pad:
        return None
    columns = list(written.columns)
    for slot in range(len(columns), rules.columns) if empty is None else empty:
        columns.insert(slot, ())
    return written._replace(columns=tuple(columns))


def _ambiguity(columns: Board, rows: Board, lines: int) -> MalformedError:
    count = (
        ""
        if lines == len(rows.columns)
        else f"only {lines} of {len(rows.columns)} are written, and "
    )
    across, down = (" ".join(map(str, board.columns[0])) or "empty" for board in (columns, rows))
    return MalformedError(
        "ambiguous_board",
        f"This board reads two ways. If its lines are columns, {count}"
        f"column 1 is {across}. "
        f'If they are rows, it is {down}. {_HOW_TO_CHOOSE} "columns" or "rows".',
    )

"""Reads the lines of a board as rows, as it looks on a screen: each card under the one before."""

import re
from itertools import chain, pairwise
from math import gcd
from typing import NamedTuple

from game.engine.board import Board
from game.engine.cards import Card
from game.engine.deals import FIRST_DEAL, deal_board
from game.engine.errors import MalformedError
from game.engine.formats.card_lines import CardLines, is_placeholder
from game.engine.formats.text import TOKEN, Line
from game.engine.rules import Rules

_DELIMITER = re.compile(r"[\t,;|]")
_CARD_WIDTH = 2


class Rows(NamedTuple):
    """A board, or the fault that keeps the lines from being rows."""

    board: Board | None
    fault: MalformedError | None = None
    # Some card stands to the right of a gap, which no column has.
    has_gaps: bool = False
    # The first line reaches across the table.
    is_wide: bool = False


def read_rows(tableau: CardLines, written: Board, rules: Rules) -> Rows:
    """`written` has the cards of each line as a pile."""
    if dealt := dealt_across(written, rules):
        return Rows(dealt, is_wide=True)
    lines = tableau.lines[: len(written.columns)]
    if len(lines) == 1 and len(written.columns[0]) > rules.columns:
        fault = lines[0].error("malformed_board", "only a fresh deal can be written on one line.")
        return Rows(None, fault, is_wide=True)
    for line, cards in zip(lines, written.columns, strict=True):
        if not cards:
            return Rows(None, line.error("malformed_board", "a row has at least one card."))

    rows = _laid_out(lines, written, rules, tableau.is_labelled)
    if rows.fault and (indented := _with_first_indent(lines)):
        mended = _laid_out(indented, written, rules, tableau.is_labelled)
        return mended if mended.board else rows
    return rows


def _with_first_indent(lines: list[Line]) -> list[Line] | None:
    """A block that is selected from its first card has lost the indent of its first line."""
    first, *others = (len(line.text) - len(line.text.lstrip()) for line in lines)
    if first or not min(others, default=0):
        return None
    return [lines[0]._replace(text=" " * min(others) + lines[0].text), *lines[1:]]


def _laid_out(lines: list[Line], written: Board, rules: Rules, is_labelled: bool) -> Rows:
    grid = _card_slots(lines, rules, is_labelled)
    is_wide = grid[0][-1] == rules.columns - 1
    has_gaps = any(slots != list(range(grid[0][0], grid[0][0] + len(slots))) for slots in grid)
    columns: list[list[Card]] = [[] for _ in range(rules.columns)]
    for depth, (line, slots, cards) in enumerate(zip(lines, grid, written.columns, strict=True)):
        for slot, card in zip(slots, cards, strict=False):
            if slot not in range(rules.columns) or len(columns[slot]) != depth:
                fault = line.error(
                    "malformed_board",
                    f"read as a row, this puts {card} in column {slot + 1}, under no card. "
                    f"{rules.name} has {rules.columns} columns. Write '-' for each gap in a row.",
                )
                return Rows(None, fault, has_gaps, is_wide)
            columns[slot].append(card)
    return Rows(written._replace(columns=tuple(map(tuple, columns))), None, has_gaps, is_wide)


def dealt_across(written: Board, rules: Rules) -> Board | None:
    """The fresh deal, if the lines are one in dealing order, down to any cards for its cells."""
    fresh = deal_board(FIRST_DEAL, rules)
    cards = list(chain(*written.columns))
    in_columns = sum(map(len, fresh.columns))
    for_cells = () if any(written.cells) else rules.filled_cells
    *full, last = map(len, written.columns)
    # Rows that stop short of the cells' cards may have gaps, which only the grid shows.
    is_in_order = not full or (for_cells and set(full) == {rules.columns} and last < rules.columns)
    if not is_in_order or len(cards) != in_columns + len(for_cells):
        return None
    in_cells = dict(zip(for_cells, cards[in_columns:], strict=True))
    return written._replace(
        columns=tuple(
            tuple(cards[slot : in_columns : rules.columns]) for slot in range(rules.columns)
        ),
        cells=tuple(in_cells.get(slot, card) for slot, card in enumerate(written.cells)),
    )


def _card_slots(lines: list[Line], rules: Rules, is_labelled: bool) -> list[list[int]]:
    """For each line, the column in which each of its cards stands."""
    items = [list(TOKEN.finditer(line.text[: 40 * rules.columns])) for line in lines]
    strides = {
        right.start() - left.start()
        for row in items
        for left, right in pairwise(row)
        if len(left[0]) == len(right[0]) == _CARD_WIDTH
    } or {_CARD_WIDTH + 1}
    # Spaces typed unevenly have no common measure, and then the narrowest is one column.
    pitch = gcd(*strides) if gcd(*strides) > _CARD_WIDTH else min(strides)
    margin = min((row[0].start() for row in items if row), default=0)
    is_delimited = any(_DELIMITER.search(line.text.strip()) for line in lines)

    def steps(space: str, is_first: bool) -> int:
        """How many columns the space before an item crosses."""
        if is_delimited:
            return max(len(_DELIMITER.findall(space)), not is_first)
        if is_first:
            return round((len(space) - margin) / pitch) + margin // pitch
        return max(round((len(space) + _CARD_WIDTH) / pitch), 1)

    grid = []
    for line, row in zip(lines, items, strict=True):
        slot, end, slots = 0, 0, []
        for item in row:
            slot += steps(line.text[end : item.start()], is_first=not end)
            end = item.end()
            if not is_placeholder(item[0]):
                slots.append(slot)
        # Cards too far along a line to be looked at are beyond the last column.
        grid.append([*slots, rules.columns] if TOKEN.search(line.text, end) else slots)

    # Space to the left of every row is a margin, as far as the table is too wide with it.
    has_border = is_delimited and (is_labelled or lines[0].text.lstrip().startswith("|"))
    left = min(slots[0] for slots in grid)
    excess = max(max(slots[-1] for slots in grid) - rules.columns + 1, has_border)
    return [[slot - min(left, excess) for slot in slots] for slots in grid]

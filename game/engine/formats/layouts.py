"""Sorts the lines of a written board into piles, cells and foundations, whatever the game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from game.engine.formats.card_lines import CardLines, read_card_lines
from game.engine.formats.card_names import find_card
from game.engine.formats.prose import is_ornament, is_prose
from game.engine.formats.text import Line

EMPTY_CELL = "-"

_HEADING = re.compile(
    r"""[\s"]*(?:(?P<foundations>foundations?|founds?)|(?P<cells>(?:free ?)?cells?|fc)"""
    r"|(?P<base>base))\s*:",
    re.IGNORECASE,
)
_DIVIDER = re.compile(r"\s*={4,}\s*")
_FOUNDATION = re.compile(r"[CDHS]-\w+", re.IGNORECASE)
_FC_SOLVE_MOVE = re.compile(r"\s*Move\b", re.IGNORECASE)

# fc-solve prints each card in a field this wide, and leaves an empty place blank.
_FIELD = 4
_PADDED_CELLS = re.compile(r"(?: {4}|  \w\w| 10\w)*")
_COLUMN_RULER = re.compile(r" *--(?:  --)+\s*")
_CELL_RULER = re.compile(r"---(?: ---)*\s*")


@dataclass
class Layout:
    """Each part keeps the number of the line on which it was written."""

    tableau: CardLines
    # By "cells", "foundations" or "base", and without the heading.
    headed: dict[str, Line]

    @property
    def lines(self) -> list[Line]:
        return self.tableau.lines

    def tokens(self, heading: str) -> list[str]:
        return self.headed[heading].tokens if heading in self.headed else []


def read_layouts(lines: list[Line]) -> Iterator[Layout]:
    """Each board in the text. fc-solve divides one from the next with a row of `=`."""
    for is_divider, group in groupby(lines, lambda line: bool(_DIVIDER.fullmatch(line.text))):
        if not is_divider:
            section = [line for line in group if not _FC_SOLVE_MOVE.match(line.text)]
            layout = _read_upright(section) or _read_written(section)
            if layout.lines:
                yield layout


def _read_written(lines: list[Line]) -> Layout:
    """The usual form: a line for each column, or for each row."""
    headed: dict[str, Line] = {}
    others = []
    for line in lines:
        heading = _HEADING.match(line.text)
        if not heading:
            others.append(line)
            continue
        name, rest = str(heading.lastgroup), line.text[heading.end() :].rstrip()
        if name == "cells" and _PADDED_CELLS.fullmatch(rest):
            rest = " ".join(_field(rest, i) or EMPTY_CELL for i in range(len(rest) // _FIELD))
        elif name == "cells" and _is_title(line._replace(text=rest)):
            # "FreeCell: game 1", or "Cells: none".
            continue
        if name in headed:
            raise line.error("malformed_board", f"a board has only one line for its {name}.")
        headed[name] = line._replace(text=rest)
    return Layout(read_card_lines(others), headed)


def _is_title(line: Line) -> bool:
    has_letters = any(map(str.isalpha, line.text))
    return has_letters and is_prose(line, find_card) and not any(map(find_card, line.tokens))


def _read_upright(lines: list[Line]) -> Layout | None:
    """fc-solve's default display, where columns run down the page from a ruler."""
    lines = [line for line in lines if line.tokens]
    top = next((i for i, line in enumerate(lines) if _COLUMN_RULER.fullmatch(line.text)), None)
    if top is None:
        return None
    # fc-solve starts the ruler with one space. Any more were added to every line in pasting.
    indent = max(lines[top].text.index("-") - 1, 0)
    lines = [line._replace(text=line.text[indent:]) for line in lines]
    ruler, rows = lines[top], [line for line in lines[top + 1 :] if not _is_title(line)]
    cells: list[str] = []
    foundations: list[str] = []
    above = ""
    for line in lines[:top]:
        foundations += _FOUNDATION.findall(line.text)
        if _CELL_RULER.fullmatch(line.text):
            cells += (_field(above, slot) or EMPTY_CELL for slot in range(len(line.tokens)))
        above = "" if is_ornament(line) else line.text
    columns: list[list[str]] = [[] for _ in ruler.tokens]
    for row in rows:
        for slot, names in enumerate(columns[: len(row.text) // _FIELD + 1]):
            names.append(_field(row.text, slot))
    return Layout(
        CardLines([ruler._replace(text=" ".join(names)) for names in columns], is_drawn=True),
        {
            "cells": lines[0]._replace(text=" ".join(cells)),
            "foundations": lines[0]._replace(text=" ".join(foundations)),
        },
    )


def _field(text: str, index: int) -> str:
    return text[index * _FIELD : (index + 1) * _FIELD].strip()

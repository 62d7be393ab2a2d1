"""Moves, and their notation: `t3-c1`, `c1-t2`, `t3-f`, and `t3-t5x4` for a run of four."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from game.engine.errors import MalformedError


class Area(StrEnum):
    COLUMN = "t"
    CELL = "c"
    FOUNDATION = "f"


class Place(NamedTuple):
    area: Area
    slot: int = 0  # from 0, though the notation counts from 1

    def __str__(self) -> str:
        return self.area.value if self.area is Area.FOUNDATION else f"{self.area}{self.slot + 1}"


# Whichever foundation accepts the card first.
HOME = Place(Area.FOUNDATION)


def column(slot: int) -> Place:
    return Place(Area.COLUMN, slot)


def cell(slot: int) -> Place:
    return Place(Area.CELL, slot)


class Move(NamedTuple):
    source: Place
    target: Place
    size: int = 1

    def __str__(self) -> str:
        return f"{self.source}-{self.target}" + (f"x{self.size}" if self.size > 1 else "")


_PLACE = r"[tc][1-9][0-9]?|f"
_MOVE = re.compile(rf"({_PLACE})-({_PLACE})(?:x([1-9][0-9]?))?")


@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move:
    match = _MOVE.fullmatch(text.lower())
    if not match:
        raise MalformedError(
            "malformed_move",
            f"{text[:20]!r} is not a move. Moves are written t3-c1, c1-t2, t3-f or t3-t5x4.",
        )
    source, target, size = match.groups()
    return Move(_parse_place(source), _parse_place(target), int(size or 1))


def _parse_place(text: str) -> Place:
    return HOME if text == "f" else Place(Area(text[0]), int(text[1:]) - 1)

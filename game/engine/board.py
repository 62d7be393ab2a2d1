"""A position: where every card lies."""

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from game.engine.cards import Card, parse_card

Pile = tuple[Card, ...]


class BoardJson(TypedDict):
    columns: list[list[str]]
    cells: list[str | None]
    foundations: list[list[str]]


class Board(NamedTuple):
    """Piles list their buried card first. Foundations follow `Rules.foundation_suits`."""

    columns: tuple[Pile, ...]
    cells: tuple[Card | None, ...]
    foundations: tuple[Pile, ...]

    @property
    def cards_home(self) -> int:
        return sum(map(len, self.foundations))

    @property
    def is_won(self) -> bool:
        return not any(self.columns) and not any(self.cells)

    def cards(self) -> Iterator[Card]:
        for pile in self.columns + self.foundations:
            yield from pile
        yield from filter(None, self.cells)

    def to_json(self) -> BoardJson:
        return {
            "columns": [list(map(str, pile)) for pile in self.columns],
            "cells": [str(card) if card else None for card in self.cells],
            "foundations": [list(map(str, pile)) for pile in self.foundations],
        }

    @classmethod
    def from_json(cls, data: BoardJson) -> "Board":
        """Reads what `to_json` wrote. A board from outside needs checking against its rules."""
        return cls(
            tuple(tuple(map(parse_card, pile)) for pile in data["columns"]),
            tuple(parse_card(name) if name else None for name in data["cells"]),
            tuple(tuple(map(parse_card, pile)) for pile in data["foundations"]),
        )

"""A rule set: everything that tells one FreeCell variant from another, as data."""

from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Literal, TypedDict, cast

from game.engine.cards import ACE, KING, ORDERED_DECK, SUITS, Card


class Build(StrEnum):
    """Which suits may follow each other in a column."""

    ALTERNATE_COLOURS = "alternate_colours"
    SAME_SUIT = "same_suit"
    ANY_SUIT = "any_suit"
    OTHER_SUIT = "other_suit"


class RulesJson(TypedDict):
    """A rule set as data. `key` is the difficulty, else the variant."""

    key: str
    variant: str
    name: str
    columns: int
    cells: int
    difficulty: Literal["easy", "medium", "hard"] | None
    decks: int
    suits: str
    build: Build
    inverted: bool
    kings_only: bool
    unlimited_runs: bool
    chosen_base: bool
    laps: int
    filled_cells: list[int]


@dataclass(frozen=True, slots=True)
class Rules:
    variant: str
    name: str
    columns: int = 8
    cells: int = 4
    difficulty: str | None = None
    decks: int = 1
    suits: str = SUITS
    build: Build = Build.ALTERNATE_COLOURS
    # Columns build up, and foundations down.
    inverted: bool = False
    # Only a king may fill an empty column.
    kings_only: bool = False
    unlimited_runs: bool = False
    # The first card sent home sets the base rank, and columns build round from ace to king.
    chosen_base: bool = False
    # How many times a foundation runs through its suit. With several, it starts with an ace.
    laps: int = 1
    # Indexes of the cells that the deal fills.
    filled_cells: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        """The name under which deals and results are stored: a difficulty, else the variant."""
        return self.difficulty or self.variant

    @property
    def pack(self) -> tuple[Card, ...]:
        """Every card in the game, as ordered decks."""
        return tuple(card for card in ORDERED_DECK if card.suit in self.suits) * self.decks

    @property
    def pack_size(self) -> int:
        return KING * len(self.suits) * self.decks

    @property
    def foundation_suits(self) -> str:
        """The suit of each foundation, in board order: `CDHS`, or `CCDDHHSS` for two decks."""
        return "".join(suit * (self.decks // self.laps) for suit in self.suits)

    @property
    def fixed_base(self) -> int | None:
        """The rank that starts a foundation, unless the player chooses it."""
        if self.chosen_base:
            return None
        return KING if self.inverted else ACE

    def height_of(self, rank: int, base: int) -> int:
        """How many cards of one lap lie under `rank` on a foundation that starts at `base`."""
        return (base - rank if self.inverted else rank - base) % KING

    def rank_at(self, height: int, base: int) -> int:
        """The rank that a foundation of `height` cards takes next."""
        return (base - 1 + (-height if self.inverted else height)) % KING + 1

    def ranks_follow(self, card: Card, under: Card) -> bool:
        gap = card.rank - under.rank if self.inverted else under.rank - card.rank
        return (gap % KING if self.chosen_base else gap) == 1

    def suits_follow(self, card: Card, under: Card) -> bool:
        match self.build:
            case Build.ALTERNATE_COLOURS:
                return card.is_red != under.is_red
            case Build.SAME_SUIT:
                return card.suit == under.suit
            case Build.OTHER_SUIT:
                return card.suit != under.suit
            case Build.ANY_SUIT:
                return True

    def stacks(self, card: Card, under: Card) -> bool:
        """Whether `card` may be placed on `under` in a column."""
        return self.ranks_follow(card, under) and self.suits_follow(card, under)

    def run_limit(self, empty_cells: int, spare_columns: int) -> int:
        """The longest run that can move. The destination is never a spare column."""
        if self.unlimited_runs:
            return self.pack_size
        return (empty_cells + 1) << (0 if self.kings_only else spare_columns)

    def to_json(self) -> RulesJson:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return cast(RulesJson, values | {"key": self.key, "filled_cells": list(self.filled_cells)})

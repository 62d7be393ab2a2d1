"""Between the engine's rules, boards and moves, and the kernel's records."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil

import numpy as np

from game.engine.board import Board
from game.engine.cards import ACE, KING, ORDERED_DECK, SUITS, Card
from game.engine.moves import HOME, Move, Place, cell, column
from game.engine.rules import Rules
from game.solver.kernel import layout
from game.solver.kernel.layout import AT_HOME, FACE_COUNT, IN_CELL, ON_TABLE, SUIT_COUNT, Array
from game.solver.kernel.sketches import sketch_bytes
from game.solver.weights import Purpose, Weights, weights_for


def face_of(card: Card, rules: Rules, base: int) -> int:
    return SUIT_COUNT * rules.height_of(card.rank, base) + SUITS.index(card.suit)


@lru_cache(maxsize=64)
def fitted_games(rules: Rules, purpose: Purpose) -> Array:
    return encode_games(rules, [weights_for(rules, purpose)])


def encode_games(rules: Rules, weight_sets: Sequence[Weights]) -> Array:
    """A GAME record for each set of weights."""
    _require_playable(rules)
    games = np.zeros(len(weight_sets), layout.GAME)
    last_card = FACE_COUNT * rules.decks
    games["cards"] = _card_facts(rules)
    games["columns"] = rules.columns
    games["cells"] = rules.cells
    games["piles"] = (1 << rules.columns) - 1 | ((1 << rules.cells) - 1) << layout.FIRST_CELL
    games["decks"] = rules.decks
    games["last_card"] = last_card
    games["column_starters"] = sum(
        1 << face_of(card, rules, rules.fixed_base or ACE)
        for card in ORDERED_DECK
        if card.rank == KING or not rules.kings_only
    )
    unused_spots = layout.CARD_SLOTS - last_card - 1
    games["position_bytes"] = layout.POSITION.itemsize - unused_spots * layout.SPOT.itemsize
    row_bytes = max(last_card + 1, sketch_bytes(rules.columns + rules.cells))
    games["row_words"] = ceil(row_bytes / layout.WORD_BYTES)
    games["weights"] = [tuple(each.get(term, 0) for term in layout.TERMS) for each in weight_sets]
    games["in_laps"] = rules.laps > 1
    games["columns_double_runs"] = not rules.kings_only
    games["unlimited_runs"] = rules.unlimited_runs
    return games


def _require_playable(rules: Rules) -> None:
    # The kernel checks no index, so what would overrun its records must stop here.
    if not (
        rules.columns <= layout.FIRST_CELL
        and 0 <= rules.cells <= layout.HOME_PILE - layout.FIRST_CELL
        and rules.decks <= layout.MAX_DECKS
    ):
        raise ValueError("The solver plays up to 13 columns, 10 cells and 3 decks.")


@lru_cache(maxsize=64)
def _card_facts(rules: Rules) -> Array:
    # Counted in heights, the facts are the same for every base rank that a player might choose.
    base = rules.fixed_base or ACE
    deck = sorted(ORDERED_DECK, key=lambda card: face_of(card, rules, base))
    rests_on = np.array([[rules.stacks(card, under) for under in deck] for card in deck])
    carried_by = rests_on
    for _ in range(KING):
        carried_by = carried_by | carried_by @ rests_on
    heights, suits = np.divmod(np.arange(FACE_COUNT), SUIT_COUNT)
    is_over = heights[:, None] > heights
    bits = 1 << np.arange(FACE_COUNT)

    faces = np.zeros(FACE_COUNT, layout.CARD)
    faces["bit"] = bits
    faces["children"] = bits @ rests_on
    faces["descendants"] = bits @ carried_by
    faces["parents"] = rests_on @ bits
    faces["lookalikes"] = (
        (faces["children"][:, None] == faces["children"])
        & (faces["parents"][:, None] == faces["parents"])
    ) @ bits
    faces["lower"] = is_over @ bits
    faces["lower_in_suit"] = (is_over & (suits[:, None] == suits)) @ bits

    cards = np.zeros(layout.CARD_SLOTS, layout.CARD)
    cards[1:IN_CELL] = np.tile(faces, layout.MAX_DECKS)
    cards["salt"] = np.random.default_rng(0).integers(2**63, size=len(cards)) | 1
    return cards


class Numbering:
    """Gives cards their numbers in the kernel. Twins get theirs in the order of asking."""

    def __init__(self, rules: Rules, base: int) -> None:
        self._next = {card: 1 + face_of(card, rules, base) for card in ORDERED_DECK}

    def take(self, cards: Iterable[Card]) -> list[int]:
        numbers = []
        for card in cards:
            numbers.append(self._next[card])
            self._next[card] += FACE_COUNT
        return numbers


def all_home() -> Array:
    """The supports of a won game. A suit that the pack leaves out counts as home."""
    return np.full(layout.CARD_SLOTS, AT_HOME, np.uint8)


class EncodedBoard:
    """A board as the kernel sees it, given the rank that starts its foundations."""

    def __init__(self, board: Board, rules: Rules, base: int) -> None:
        shape = len(board.columns), len(board.cells)
        if shape != (rules.columns, rules.cells) or sorted(board.cards()) != sorted(rules.pack):
            raise ValueError(f"That is not a board of {rules.name} with {rules.cells} cells.")
        numbering = Numbering(rules, base)
        self._columns = [numbering.take(pile) for pile in board.columns]
        self._cells = [numbering.take([card] if card else []) for card in board.cells]
        self.supports = all_home()
        for pile in self._columns:
            self.supports[pile] = [ON_TABLE, *pile][:-1]
        for pile in self._cells:
            self.supports[pile] = IN_CELL

    def decode(self, line: Iterable[tuple[int, int]]) -> tuple[Move, ...]:
        """The engine's moves for a line of (card, support)."""
        columns = {column(slot): list(pile) for slot, pile in enumerate(self._columns)}
        cells = {cell(slot): list(pile) for slot, pile in enumerate(self._cells)}
        piles: dict[Place, list[int]] = columns | cells | {HOME: []}
        places = {card: place for place, pile in piles.items() for card in pile} | {AT_HOME: HOME}
        moves = []
        for card, support in line:
            if support in (ON_TABLE, IN_CELL):
                area = columns if support == ON_TABLE else cells
                target = next(place for place, pile in area.items() if not pile)
            else:
                target = places[support]
            source = places[card]
            depth = piles[source].index(card)
            run = piles[source][depth:]
            del piles[source][depth:]
            piles[target] += run
            places.update(dict.fromkeys(run, target))
            moves.append(Move(source, target, len(run)))
        return tuple(moves)

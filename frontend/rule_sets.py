"""Rule sets in words. Every sentence comes from the data that the engine plays by."""

from collections.abc import Iterator
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import apnumber
from django.template.defaultfilters import pluralize
from django.utils.text import capfirst, get_text_list

from game.engine.cards import SUITS
from game.engine.deals import FIRST_DEAL, deal_board
from game.engine.rules import Build, Rules
from game.engine.variants import MEDIUM, VARIANTS

_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
# How a column builds: in a summary, and said of the card underneath.
_BUILDS = {
    Build.ALTERNATE_COLOURS: ("in alternating colours", "of the other colour"),
    Build.SAME_SUIT: ("by suit", "of the same suit"),
    Build.ANY_SUIT: ("in any suit", "of any suit"),
    Build.OTHER_SUIT: ("on any other suit", "of any suit but its own"),
}


def label_of(rules: Rules) -> str:
    return rules.difficulty.title() if rules.difficulty else rules.name


class Variant(NamedTuple):
    slug: str
    rules: Rules

    @property
    def name(self) -> str:
        return "ThreeCell" if self.slug == "threecell" else self.rules.name

    @property
    def family(self) -> str:
        rules = self.rules
        if rules.decks > 1:
            return "More decks"
        if rules.build != MEDIUM.build:
            return "Other ways to build"
        if rules.columns != MEDIUM.columns:
            return "Other layouts"
        return "With a twist" if any(_twists(rules)) else "The classic, down to one cell"

    @property
    def summary(self) -> str:
        rules = self.rules
        layout = f"{rules.columns} columns, {rules.cells or 'no'} cell{pluralize(rules.cells)}"
        return " ".join(f"{capfirst(part)}." for part in (layout, *_twists(rules)))

    @property
    def rulebook(self) -> dict[str, str]:
        rules = self.rules
        return {
            "The deal": _deal(rules),
            "The goal": _goal(rules),
            "Columns": _columns(rules),
            "Cells": _cells(rules),
            "Runs": _runs(rules),
        }


CATALOGUE = {slug: Variant(slug, rules) for slug, rules in VARIANTS.items()}


def families() -> dict[str, list[Variant]]:
    grouped: dict[str, list[Variant]] = {}
    for variant in CATALOGUE.values():
        grouped.setdefault(variant.family, []).append(variant)
    return grouped


def _counted(count: int, noun: str) -> str:
    return f"{apnumber(count) or 'no'} {noun}{pluralize(count)}"


def _pack(rules: Rules) -> str:
    missing = [_SUIT_NAMES[suit] for suit in SUITS if suit not in rules.suits]
    without = f" without {get_text_list(list(missing))}" if missing else ""
    return _counted(rules.decks, "deck") + without


def _twists(rules: Rules) -> Iterator[str]:
    """How it differs from classic FreeCell, besides its layout."""
    if rules.decks > 1:
        yield _pack(rules)
    if rules.laps > 1:
        yield f"{_counted(rules.laps, 'lap')} of each foundation"
    if rules.build != MEDIUM.build:
        yield f"build {_BUILDS[rules.build][0]}"
    if rules.inverted:
        yield "build up, and send kings home first"
    if rules.chosen_base:
        yield "you choose the rank that starts the foundations"
    if rules.unlimited_runs:
        yield "move a run of any length"
    if rules.filled_cells:
        yield f"{_counted(len(rules.filled_cells), 'cell')} dealt full"
    if rules.kings_only:
        yield "only kings fill a gap"


def _deal(rules: Rules) -> str:
    board = deal_board(FIRST_DEAL, rules)
    lengths = " or ".join(str(apnumber(n)) for n in sorted({len(pile) for pile in board.columns}))
    text = (
        f"You play with {_pack(rules)}: {rules.pack_size} cards, all face up. "
        f"They are dealt into {_counted(rules.columns, 'column')} of {lengths}."
    )
    if rules.filled_cells:
        text += f" The last {_counted(len(rules.filled_cells), 'card')} go to cells."
    if board.cards_home:
        text += " Each foundation begins with an ace in place."
    return text


def _goal(rules: Rules) -> str:
    order = "down from king to ace" if rules.inverted else "up from ace to king"
    if rules.chosen_base:
        order = "up from the rank of the first card that you send home, with ace after king"
    if rules.laps > 1:
        order += f", for {_counted(rules.laps, 'lap')}"
    foundations = _counted(len(rules.foundation_suits), "foundation")
    return (
        f"Send every card home to the {foundations}. Each takes one suit, {order}. "
        "A card that is home stays there."
    )


def _columns(rules: Rules) -> str:
    rank = "lower" if rules.inverted else "higher"
    wrap = " A king may go on an ace." if rules.chosen_base else ""
    filler = "Only a king" if rules.kings_only else "Any card"
    return (
        f"The last card of a column is free to move. A card may go on one that is a rank {rank} "
        f"and {_BUILDS[rules.build][1]}.{wrap} {filler} may fill an empty column."
    )


def _cells(rules: Rules) -> str:
    if not rules.cells:
        return "There are none, so an empty column is the only place to park a card."
    return f"You have {_counted(rules.cells, 'cell')}. A cell holds any one card until you need it."


def _runs(rules: Rules) -> str:
    lead = "Cards that already follow each other move together"
    if rules.unlimited_runs:
        return f"{lead}, however many there are."
    if rules.kings_only:
        return f"{lead}: one card, and one more for each empty cell. Empty columns add nothing."
    per_cell = " and one more for each empty cell," if rules.cells else ""
    return f"{lead}: one card,{per_cell} doubled for each empty column besides the destination."

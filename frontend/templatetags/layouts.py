"""A small drawing of a rule set's layout."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import template

from game.engine.cards import Card
from game.engine.deals import FIRST_DEAL, deal_board
from game.engine.rules import Rules

register = template.Library()

PITCH = 12
ROW_HEIGHT = 17
STEP = 4


class Shape(NamedTuple):
    x: int
    y: int
    kind: str


@register.inclusion_tag("variants/layout.html")
def layout_picture(rules: Rules) -> dict[str, Any]:
    board = deal_board(FIRST_DEAL, rules)
    homes = len(board.foundations)
    # Cells and foundations share a row, unless that would be much wider than the columns.
    two_rows = rules.cells + homes > rules.columns + 4
    across = max(rules.columns, *((rules.cells, homes) if two_rows else (rules.cells + homes,)))
    homes_y = ROW_HEIGHT if two_rows else 0
    top, left = homes_y + ROW_HEIGHT + 1, (across - rules.columns) * PITCH // 2

    def shapes() -> Iterator[Shape]:
        for slot, held in enumerate(board.cells):
            yield Shape(slot * PITCH, 0, _colour(held) if held else "cell")
        for slot, pile in enumerate(board.foundations, start=across - homes):
            yield Shape(slot * PITCH, homes_y, _colour(pile[-1]) if pile else "home")
        for slot, pile in enumerate(board.columns):
            for depth, card in enumerate(pile):
                yield Shape(left + slot * PITCH, top + depth * STEP, _colour(card))

    return {
        "shapes": shapes(),
        "width": across * PITCH,
        "height": top + max(map(len, board.columns)) * STEP + ROW_HEIGHT - STEP,
    }


def _colour(card: Card) -> str:
    return "red" if card.is_red else "black"

"""Turns a written layout into a position of a given game."""

import re
from collections import defaultdict

from game.engine.board import Board, Pile
from game.engine.cards import ACE, KING, Card
from game.engine.deals import FIRST_DEAL, deal_board
from game.engine.formats.card_lines import is_placeholder
from game.engine.formats.card_names import RANKS_BY_NAME, find_card, read_card
from game.engine.formats.directions import Direction, Understood, arrange
from game.engine.formats.layouts import EMPTY_CELL, Layout
from game.engine.formats.positions import (
    foundation_pile,
    require_built_foundations,
    require_count,
    require_whole_pack,
)
from game.engine.formats.text import Line
from game.engine.rules import Rules

_FOUNDATION = re.compile(rf"([CDHS])-(0|{'|'.join(RANKS_BY_NAME)})")


def understand_layout(layout: Layout, rules: Rules, told: Direction | None) -> Understood:
    places: defaultdict[Card, list[str]] = defaultdict(list)

    def card_on(line: Line, token: str) -> Card:
        place = f"line {line.number}"
        card = read_card(token, place)
        places[card].append(place)
        return card

    # A stray word is the likelier cause of a wrong count, so it is reported first.
    piles = [
        tuple(
            card_on(line, token)
            for token in line.tokens[: 2 * rules.pack_size]
            if not is_placeholder(token)
        )
        for line in layout.lines[: rules.pack_size]
    ]
    cells = tuple(
        None if token == EMPTY_CELL else card_on(layout.headed["cells"], token)
        for token in _cell_tokens(layout, rules)
    )
    foundations = _read_foundations(layout, list(Board(tuple(piles), cells, ()).cards()), rules)
    for pile in foundations:
        for card in pile:
            places[card].append("the foundations")

    written = Board(tuple(piles), cells, foundations)

    def require_cards() -> None:
        require_built_foundations(written, rules)
        require_whole_pack(written, rules, places, _short_line(layout, written, rules))

    return arrange(layout, written, rules, told, require_cards)


def _cell_tokens(layout: Layout, rules: Rules) -> list[str]:
    tokens = layout.tokens("cells")
    while tokens and tokens[-1] == EMPTY_CELL:
        tokens.pop()
    if len(tokens) > rules.cells:
        require_count("cell", len(tokens), rules.cells, rules)
    return tokens + [EMPTY_CELL] * (rules.cells - len(tokens))


def _read_foundations(layout: Layout, in_play: list[Card], rules: Rules) -> tuple[Pile, ...]:
    tops = _top_ranks(layout, rules)
    base = _base_rank(layout, rules) if any(map(any, tops.values())) else ACE
    piles = []
    for suit in rules.foundation_suits:
        # A foundation that runs twice round starts with its ace, written or not.
        top = tops[suit].pop(0) if tops[suit] else ACE * (rules.laps > 1)
        height = rules.height_of(top, base) + 1 if top else 0
        if rules.laps > 1:
            # Its top card is the same in either lap; the cards still in play tell which it is.
            at_home = KING * rules.laps - sum(card.suit == suit for card in in_play)
            laps_done = round((at_home - height) / KING)
            height += KING * min(max(laps_done, 0), rules.laps - 1)
        piles.append(foundation_pile(suit, height, base, rules))
    return tuple(piles)


def _top_ranks(layout: Layout, rules: Rules) -> defaultdict[str, list[int]]:
    """For each suit, the top rank of each of its foundations, with 0 for an empty one."""
    tops: defaultdict[str, list[int]] = defaultdict(list)
    for token in layout.tokens("foundations"):
        line = layout.headed["foundations"]
        if card := find_card(token):
            rank, suit = card
        elif match := _FOUNDATION.fullmatch(token.upper()):
            rank, suit = RANKS_BY_NAME.get(match[2], 0), match[1]
        else:
            raise line.error(
                "malformed_foundation",
                f"{token[:20]!r} is not a foundation. Foundations are written H-5, C-A, S-0.",
            )
        if len(tops[suit]) < rules.foundation_suits.count(suit):
            tops[suit].append(rank)
        elif rank:
            raise line.error(
                "wrong_foundation_count", f"{rules.name} has no foundation left for {token}."
            )
    return tops


def _base_rank(layout: Layout, rules: Rules) -> int:
    base = rules.fixed_base or RANKS_BY_NAME.get("".join(layout.tokens("base")).upper())
    if base is None:
        raise layout.headed.get("base", layout.headed["foundations"]).error(
            "missing_base",
            f"{rules.name} needs the rank that starts its foundations, on a line like 'Base: 7'.",
        )
    return base


def _short_line(layout: Layout, board: Board, rules: Rules) -> str:
    """Where a card went missing, if the board otherwise has the shape of a fresh deal."""
    fresh = deal_board(FIRST_DEAL, rules)
    if len(board.columns) != rules.columns:
        return ""
    gaps = [len(a) - len(b) for a, b in zip(fresh.columns, board.columns, strict=True)]
    short = [line for line, gap in zip(layout.lines, gaps, strict=True) if gap]
    if board.foundations != fresh.foundations or min(gaps) < 0 or not 0 < len(short) <= 2:
        return ""
    return " ".join(f"Line {line.number} is shorter than in a fresh deal." for line in short)

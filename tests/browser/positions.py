"""Opens the table on a position that a test describes."""

from itertools import cycle

from game.engine.cards import RANKS
from game.engine.variants import MEDIUM
from tests.browser.table import Table, post


def arranged(columns, cells="", home=(0, 0, 0, 0), rules=MEDIUM):
    """A board whose columns end as written: `"9S 8H / - / KD"`, where `-` is an empty column.

    `home` gives the foundations' heights. The rest of the pack is buried under the columns that are
    not empty, low cards deepest, or under those that start with `*` if there are any.
    """
    written = [pile.split() for pile in columns.split("/")]
    written += [[]] * (rules.columns - len(written))
    tops = [[card for card in pile if card not in "-*"] for pile in written]
    foundations = [
        [rank + suit for rank in RANKS[:height]]
        for suit, height in zip(rules.foundation_suits, home, strict=True)
    ]
    held = cells.split()
    rest = list(map(str, rules.pack))
    for pile in (*tops, *foundations, held):
        for card in pile:
            rest.remove(card)

    takers = [slot for slot, pile in enumerate(written) if "*" in pile]
    takers = takers or [slot for slot, pile in enumerate(written) if "-" not in pile]
    buried = [[] for _ in written]
    for card, slot in zip(rest, cycle(takers)):
        buried[slot].append(card)
    return {
        "columns": [under + top for under, top in zip(buried, tops, strict=True)],
        "cells": held + [None] * (rules.cells - len(held)),
        "foundations": foundations,
    }


def start_game(page, **body):
    """Starts a game over the API, as the page's visitor, and returns its address."""
    post(page, "/auth/session")
    return f"/games/{post(page, '/games', **body)['id']}"


def table_with(page, board, rules=MEDIUM, **settings):
    named = {"difficulty": rules.difficulty, "variant": rules.variant}
    return Table.open(page, start_game(page, mode="practice", board=board, **named), **settings)


# Three moves from a win that finishes itself: t1-c1, t1-c2, then t2-c3.
NEARLY_WON = arranged(
    "JC QC KC / JD KD / KH QH JH / KS QS JS / QD / - / - / -", home=(10, 10, 10, 10)
)

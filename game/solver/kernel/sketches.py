"""A *sketch*: a position that does not say which of two lookalikes is which.

Lookalikes, such as the red sevens, differ only in when they may go home. A card is *fixed* while it
lies where the search found it, under or at the head of a run that is out of sequence. The others
are *loose*, and a sketch keeps only their *kind*: the first of their lookalikes. One sketch thus
stands for up to millions of positions.

A pile is packed into one number: its *anchor*, which is its top fixed card, or else ON_TABLE or
IN_CELL; how many loose cards lie on that; and its top, which is the anchor if there are none.
"""

import numpy as np

from game.solver.kernel.compiling import compiled, inlined
from game.solver.kernel.foundations import review_foundations
from game.solver.kernel.intrinsics import count_bits, lowest_bit, widened
from game.solver.kernel.layout import (
    FIRST_CELL,
    HOME_PILE,
    IN_CELL,
    ON_TABLE,
    WORD_BYTES,
    Array,
    Game,
    Position,
    Record,
)

# `home` and `piles` tell it in full. The rest follows from them, and is named as in a POSITION.
SKETCH = np.dtype(
    [
        ("home", np.int64, (1,)),
        ("piles", np.int32, HOME_PILE),  # the columns, then the cells
        ("fixed", np.int64),
        ("wanted", np.int64),
        ("safe", np.int64),
        ("lowest_wanted", np.int64),
    ],
    align=True,
)
SKETCH_BYTES = SKETCH.itemsize
NO_PILE = -1
_MIXER = 0x2545F4914F6CDD1D


def sketch_bytes(piles: int) -> int:
    """How much of a SKETCH tells it in full."""
    return WORD_BYTES + piles * SKETCH["piles"].base.itemsize


@inlined
def _pack(anchor: int, loose: int, top: int) -> int:
    return anchor << 16 | loose << 8 | top


@inlined
def unpack(sketch: Record, pile: int) -> tuple[int, int, int]:
    packed = widened(sketch.piles[pile])
    return packed >> 16, packed >> 8 & 0xFF, packed & 0xFF


@inlined
def _kind_of(faces: int) -> int:
    return lowest_bit(faces) + 1


@inlined
def _expose(sketch: Record, game: Game, start: Array, pile: int, top: int) -> None:
    """Ends a column at a card that was fixed, and loosens the run that it ends."""
    cards, anchor, loose = game.cards, top, 0
    while anchor != ON_TABLE:
        under = widened(start[anchor])
        if under != ON_TABLE and not cards[under].children & cards[anchor].bit:
            break
        sketch.fixed &= ~cards[anchor].bit
        anchor, loose = under, loose + 1
    sketch.piles[pile] = _pack(anchor, loose, _kind_of(cards[top].lookalikes) if loose else top)


@compiled
def lift(sketch: Record, game: Game, start: Array, pile: int) -> None:
    """Takes off a pile's top card. `start` holds the supports of the search's first position."""
    anchor, loose, top = unpack(sketch, pile)
    if loose:
        under = _kind_of(game.cards[top].parents) if loose > 1 else anchor
        sketch.piles[pile] = _pack(anchor, loose - 1, under)
    else:
        sketch.fixed &= ~game.cards[anchor].bit
        _expose(sketch, game, start, pile, widened(start[anchor]))


@inlined
def put(sketch: Record, game: Game, pile: int, card: int) -> None:
    anchor, loose, _ = unpack(sketch, pile)
    sketch.piles[pile] = _pack(anchor, loose + 1, _kind_of(game.cards[card].lookalikes))


@inlined
def put_home(sketch: Record, game: Game, bit: int) -> None:
    sketch.home[0] |= bit
    review_foundations(sketch, game)


@inlined
def possible_faces(sketch: Record, game: Game, pile: int) -> int:
    """What a pile's top card may be."""
    _, loose, top = unpack(sketch, pile)
    facts = game.cards[top]
    return facts.lookalikes & ~sketch.fixed & ~sketch.home[0] if loose else facts.bit


@inlined
def empty_cell(sketch: Record, game: Game) -> int:
    for cell in range(game.columns, game.columns + game.cells):
        if unpack(sketch, cell)[2] == IN_CELL:
            return cell
    return NO_PILE


@inlined
def _send_safe_cards_home(sketch: Record, game: Game, start: Array) -> None:
    """Only a card that is safe in every position of the sketch, and so is known by name."""
    pile = 0
    while pile < game.columns + game.cells:
        faces = possible_faces(sketch, game, pile)
        if faces & sketch.safe and count_bits(faces) == 1:
            lift(sketch, game, start, pile)
            put_home(sketch, game, faces)
            pile = 0
        else:
            pile += 1


@inlined
def _empty_cells_onto_columns(sketch: Record, game: Game) -> None:
    """Each of these moves can be taken back, so none can lose the game."""
    cell = game.columns
    while cell < game.columns + game.cells:
        card = unpack(sketch, cell)[2]
        cell += 1
        for column in range(game.columns):
            if game.cards[unpack(sketch, column)[2]].children & game.cards[card].bit:
                sketch.piles[cell - 1] = _pack(IN_CELL, 0, IN_CELL)
                put(sketch, game, column, card)
                cell = game.columns
                break


@compiled
def settle(sketch: Record, game: Game, start: Array) -> int:
    """Makes the moves that cannot hurt, and sorts the piles. Returns the sketch's hash."""
    _send_safe_cards_home(sketch, game, start)
    _empty_cells_onto_columns(sketch, game)
    piles, key = sketch.piles, sketch.home[0] * _MIXER
    for pile in range(game.columns + game.cells):
        packed, place = piles[pile], pile
        while place and piles[place - 1] > packed:
            piles[place] = piles[place - 1]
            place -= 1
        piles[place] = packed
        mixed = packed * _MIXER
        key += (mixed ^ mixed >> 32) * _MIXER
    return key


@inlined
def review(sketch: Record, game: Game, start: Array) -> None:
    """Works out what follows from `home` and `piles`."""
    sketch.fixed = 0
    for column in range(game.columns):
        card = unpack(sketch, column)[0]
        while card != ON_TABLE:
            sketch.fixed |= game.cards[card].bit
            card = widened(start[card])
    review_foundations(sketch, game)


@inlined
def draw(sketch: Record, position: Position, game: Game) -> None:
    """Makes the sketch of a search's first position."""
    sketch.home[0] = position.home[0]
    for column in range(game.columns):
        _expose(sketch, game, position.supports, column, widened(position.top[column]))
    for cell in range(game.cells):
        sketch.piles[game.columns + cell] = _pack(IN_CELL, 0, IN_CELL)
        if position.top[FIRST_CELL + cell]:
            put(sketch, game, game.columns + cell, position.top[FIRST_CELL + cell])
    review(sketch, game, position.supports)

"""What a search needs to know of a move's result, worked out without playing the move.

Most of the positions that a search meets are never expanded, and most come from quiet moves.
Updating the parent's score for those is quicker than laying them out.
"""

from typing import NamedTuple

from game.solver.kernel.compiling import inlined
from game.solver.kernel.intrinsics import lowest_bit
from game.solver.kernel.layout import COLUMN_PILES, IN_CELL, NO_CARD, ON_TABLE, Game, Position
from game.solver.kernel.position import link_hash
from game.solver.kernel.scoring import (
    burial_cost,
    cell_cost,
    follower_cost,
    foot_cost,
    mobility,
    score,
)


class Preview(NamedTuple):
    key: int
    tangle: int
    score: int


@inlined
def view_of(position: Position, game: Game) -> Preview:
    return Preview(position.key, position.tangle, score(position, game))


@inlined
def _recost_run(position: Position, game: Game, head: int, beneath: int) -> tuple[int, int]:
    """The change in cost of the cards on `head` if it moved onto `beneath`, and the run's faces."""
    change, faces = 0, game.cards[head].bit
    card, top = head, position.top[position.spots[head].pile]
    while card != top:
        card = position.spots[card].above
        change += follower_cost(game, card, beneath | faces) - position.spots[card].cost
        faces |= game.cards[card].bit
    return change, faces


@inlined
def preview(position: Position, game: Game, card: int, support: int) -> Preview:
    """The same as `view_of` the position after a move, which must be quiet."""
    cards, spot, uncovered = game.cards, position.spots[card], position.supports[card]
    source, bit = spot.pile, cards[card].bit
    top = position.top[source]

    # Lift the run.
    cost = position.cost - spot.cost
    vacant = position.vacant | (spot.depth == 0) << source
    cell_faces = position.cell_faces & ~bit
    heads = position.heads & ~cards[spot.head].bit | cards[position.spots[uncovered].head].bit
    covered = cards[NO_CARD if uncovered == IN_CELL else top].children | cards[support].children
    accepted = position.accepted & ~covered | position.accepted_twice | cards[uncovered].children

    # Put it down.
    if support == IN_CELL:
        cost += cell_cost(game, card)
        vacant ^= 1 << lowest_bit(position.vacant & ~COLUMN_PILES)
        cell_faces |= bit
        burial = position.burial - burial_cost(position, game, position.faces[source] & ~bit)
    else:
        if support == ON_TABLE:
            cost += foot_cost(game, card)
            vacant ^= 1 << lowest_bit(position.vacant)
            heads |= bit
            beneath = 0
        else:
            beneath = position.faces[position.spots[support].pile]
            cost += follower_cost(game, card, beneath)
        change, moved = _recost_run(position, game, card, beneath)
        cost += change
        accepted |= cards[top].children
        burial = position.burial + (position.size[source] - spot.depth) * (
            burial_cost(position, game, beneath)
            - burial_cost(position, game, position.faces[source] & ~moved)
        )

    return Preview(
        position.key - link_hash(game, card, uncovered) + link_hash(game, card, support),
        position.tangle - cards[card].salt * ((spot.head == card) & (spot.depth > 0)),
        cost + burial // 2 + mobility(position, game, vacant, cell_faces, accepted, heads),
    )

"""What the foundations take, and which of it is safe to send."""

from game.solver.kernel.compiling import compiled, inlined
from game.solver.kernel.intrinsics import lowest_bit
from game.solver.kernel.layout import (
    ALL_FACES,
    BASE_FACES,
    FACE_COUNT,
    NO_CARD,
    SUIT_COUNT,
    Game,
    Position,
)

# Rounds a face down to the first of its height.
_HEIGHT_BITS = 0b111100


@inlined
def count_home(position: Position, game: Game, card: int) -> None:
    bit = game.cards[card].bit
    deck = 0
    while position.home[deck] & bit:
        deck += 1
    position.home[deck] |= bit


@compiled
def review_foundations(position: Position, game: Game) -> None:
    """Works out `wanted`, `lowest_wanted` and `safe`.

    A face is *settled* if each of its copies is home or has a foundation waiting for it. A settled
    card is safe if nothing is left that could rest on it, or if all that could ever be built on
    it is settled too, and can go home instead. In classic FreeCell this is Raymond's rule.
    """
    wanted, last_wanted, starts = 0, 0, BASE_FACES
    for deck in range(game.decks):
        home = position.home[deck]
        last_wanted = (home << SUIT_COUNT | starts) & ~home & ALL_FACES
        wanted |= last_wanted
        if game.in_laps:
            starts = home >> (FACE_COUNT - SUIT_COUNT)
    in_play = ~position.home[game.decks - 1]
    unsettled = in_play & ~last_wanted
    safe = 0
    while last_wanted:
        facts = game.cards[lowest_bit(last_wanted) + 1]
        last_wanted &= last_wanted - 1
        safe |= facts.bit * ((facts.children & in_play == 0) | (facts.descendants & unsettled == 0))
    position.wanted = wanted
    position.safe = safe
    position.lowest_wanted = wanted & BASE_FACES << (lowest_bit(wanted) & _HEIGHT_BITS)


@inlined
def exposed_safe_card(position: Position, game: Game) -> int:
    faces = position.safe
    while faces:
        card = lowest_bit(faces) + 1
        faces &= faces - 1
        while card <= game.last_card:
            if position.top[position.spots[card].pile] == card:
                return card
            card += FACE_COUNT
    return NO_CARD

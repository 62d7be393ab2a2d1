"""How far from won a position looks. Lower is better; the weights are fitted, not chosen."""

from game.solver.kernel.compiling import inlined
from game.solver.kernel.intrinsics import count_bits, lowest_bit
from game.solver.kernel.layout import (
    CARD_SLOTS,
    COLUMN_PILES,
    FACE_COUNT,
    HOME_PILE,
    SUIT_COUNT,
    TOP_HEIGHT,
    Game,
    Position,
)


@inlined
def _height(game: Game, card: int) -> int:
    return lowest_bit(game.cards[card].bit) // SUIT_COUNT


@inlined
def cell_cost(game: Game, card: int) -> int:
    weights, height = game.weights, _height(game, card)
    return (
        weights.in_play
        + weights.in_cell
        + weights.high_in_cell * height // 4
        + weights.highest_in_cell * (height == TOP_HEIGHT)
    )


@inlined
def foot_cost(game: Game, card: int) -> int:
    """For the first card of a column. The higher it is, the more can be built on it."""
    weights = game.weights
    shortfall = TOP_HEIGHT - _height(game, card)
    return weights.in_play + weights.filled_column + weights.low_foot * shortfall // 4


@inlined
def follower_cost(game: Game, card: int, beneath: int) -> int:
    """For a card that continues a run, above the faces `beneath`."""
    weights, facts = game.weights, game.cards[card]
    lower = beneath & facts.lower
    return (
        weights.in_play
        + weights.follower_over_lower * (lower != 0)
        + weights.follower_lower_count * count_bits(lower) // 2
    )


@inlined
def run_cost(game: Game, card: int, support: int, beneath: int, runs_under: int) -> int:
    """For a card that lies out of sequence, and so starts a run."""
    weights, facts = game.weights, game.cards[card]
    height, lower = _height(game, card), beneath & facts.lower
    height_gap = max(0, height - lowest_bit(beneath) // SUIT_COUNT)
    return (
        weights.in_play
        + weights.run
        + weights.run_over_lower * (lower != 0)
        + weights.run_over_own_suit * (beneath & facts.lower_in_suit != 0)
        + weights.run_over_parent * (beneath & facts.parents != 0)
        + weights.second_run * (runs_under == 1)
        + weights.run_lower_count * count_bits(lower) // 2
        + weights.run_height_gap * height_gap // 4
        + weights.run_height * (height - TOP_HEIGHT // 2) // 4
        + weights.run_depth * runs_under // 4
        + weights.run_over_child * (beneath & facts.children != 0)
        + weights.run_on_child * (game.cards[support].bit & facts.children != 0)
        + weights.run_on_higher * (_height(game, support) > height)
    )


@inlined
def burial_cost(position: Position, game: Game, beneath: int) -> int:
    """For any card above the faces `beneath`, if the foundations will soon need them."""
    weights, wanted = game.weights, position.wanted
    return (
        weights.cards_over_lowest * count_bits(beneath & position.lowest_wanted)
        + weights.cards_over_next * count_bits(beneath & wanted)
        + weights.cards_over_second * count_bits(beneath & wanted << SUIT_COUNT)
    )


@inlined
def _cards_over(position: Position, game: Game, face: int) -> int:
    """How many cards lie on the most accessible copy of a face."""
    card, least = face + 1, CARD_SLOTS
    while card <= game.last_card:
        spot = position.spots[card]
        over = position.size[spot.pile] - spot.depth - 1
        least = min(least, CARD_SLOTS if spot.pile == HOME_PILE else over)
        card += FACE_COUNT
    return least


@inlined
def total_burial(position: Position, game: Game) -> int:
    """The burial cost of all cards, and a penalty for foundations that run ahead of the rest."""
    weights, wanted = game.weights, position.wanted
    total = weights.foundation_lag * count_bits(position.home[0] & -position.lowest_wanted)
    while wanted:
        face = lowest_bit(wanted)
        wanted &= wanted - 1
        is_lowest = position.lowest_wanted >> face & 1
        weight = weights.cards_over_next + weights.cards_over_lowest * is_lowest
        total += weight * _cards_over(position, game, face)
        if face + SUIT_COUNT < FACE_COUNT:
            total += weights.cards_over_second * _cards_over(position, game, face + SUIT_COUNT)
    return total


@inlined
def mobility(
    position: Position, game: Game, vacant: int, cell_faces: int, accepted: int, heads: int
) -> int:
    """For how much room there is, and how much could move without using any.

    Only the foundations are read from `position`, so that a move can be scored unplayed.
    """
    weights = game.weights
    room = count_bits(vacant if game.columns_double_runs else vacant & ~COLUMN_PILES)
    soon_wanted = position.wanted | position.wanted << SUIT_COUNT
    return (
        weights.no_room * (room == 0)
        + weights.room_for_one * (room == 1)
        + weights.room_for_two * (room == 2)
        + weights.no_empty_column * (vacant & COLUMN_PILES == 0)
        + weights.playable_cell * count_bits(accepted & cell_faces)
        + weights.playable_run * count_bits(accepted & heads)
        + weights.accepted_face * count_bits(accepted & ~position.home[game.decks - 1])
        + weights.cell_nearly_home * count_bits(cell_faces & soon_wanted)
    )


@inlined
def score(position: Position, game: Game) -> int:
    freedom = mobility(
        position, game, position.vacant, position.cell_faces, position.accepted, position.heads
    )
    return position.cost + position.burial // 2 + freedom


@inlined
def move_cost(position: Position, game: Game, card: int) -> int:
    """For moving this card next, whatever comes of it."""
    weights, spot = game.weights, position.spots[card]
    digs_on, splits_run = spot.pile == position.last_source, spot.head != card
    return weights.digging_on * digs_on + weights.splitting_run * splits_run

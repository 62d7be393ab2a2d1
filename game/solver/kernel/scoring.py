"""How far from won a position looks. Lower is better; the weights are fitted, not chosen."""

from game.solver.kernel.compiling import compiled, inlined
from game.solver.kernel.intrinsics import count_bits, lowest_bit
from game.solver.kernel.layout import (
    ALL_FACES,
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
def cell_cost(game: Game, card: int) -> int:
    weights = game.weights
    return weights.in_play + weights.in_cell + weights.high_in_cell * game.cards[card].height // 4


@inlined
def foot_cost(game: Game, card: int) -> int:
    """For the first card of a column. The higher it is, the more can be built on it."""
    weights = game.weights
    shortfall = TOP_HEIGHT - game.cards[card].height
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
def run_cost(game: Game, card: int, beneath: int, runs_under: int) -> int:
    """For a card that lies out of sequence, and so starts a run."""
    weights, facts = game.weights, game.cards[card]
    lower = beneath & facts.lower
    height_gap = max(0, facts.height - lowest_bit(beneath) // SUIT_COUNT)
    return (
        weights.in_play
        + weights.run
        + weights.run_over_lower * (lower != 0)
        + weights.run_over_own_suit * (beneath & facts.lower_in_suit != 0)
        + weights.run_over_parent * (beneath & facts.parents != 0)
        + weights.second_run * (runs_under == 1)
        + weights.run_lower_count * count_bits(lower) // 2
        + weights.run_height_gap * height_gap // 4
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
def _cards_over(position: Position, game: Game, faces: int) -> int:
    """How many cards lie on these faces, counting the most accessible copy of each."""
    total = 0
    faces &= ALL_FACES
    while faces:
        card, least = lowest_bit(faces) + 1, CARD_SLOTS
        faces &= faces - 1
        while card <= game.last_card:
            spot = position.spots[card]
            over = position.size[spot.pile] - spot.depth - 1
            least = min(least, CARD_SLOTS if spot.pile == HOME_PILE else over)
            card += FACE_COUNT
        total += least
    return total


@compiled
def total_burial(position: Position, game: Game) -> int:
    """The burial cost of all cards, and a penalty for foundations that run ahead of the rest."""
    weights, wanted = game.weights, position.wanted
    total = weights.foundation_lag * count_bits(position.home[0] & -position.lowest_wanted)
    return (
        total
        + weights.cards_over_lowest * _cards_over(position, game, position.lowest_wanted)
        + weights.cards_over_next * _cards_over(position, game, wanted)
        + weights.cards_over_second * _cards_over(position, game, wanted << SUIT_COUNT)
    )


@inlined
def _mobility(position: Position, game: Game) -> int:
    """How much room there is, and how much could move without using any."""
    weights, cards = game.weights, game.cards
    usable = position.vacant if game.columns_double_runs else position.vacant & ~COLUMN_PILES
    room = count_bits(usable)
    accepted = heads = 0
    for column in range(game.columns):
        top = position.top[column]
        accepted |= cards[top].children
        heads |= cards[position.spots[top].head].bit
    soon_wanted = position.wanted | position.wanted << SUIT_COUNT
    return (
        weights.no_room * (room == 0)
        + weights.room_for_one * (room == 1)
        + weights.playable_cell * count_bits(accepted & position.cell_faces)
        + weights.playable_run * count_bits(accepted & heads)
        + weights.accepted_face * count_bits(accepted & ~position.home[game.decks - 1])
        + weights.cell_nearly_home * count_bits(position.cell_faces & soon_wanted)
    )


@inlined
def score(position: Position, game: Game) -> int:
    return position.cost + position.burial // 2 + _mobility(position, game)

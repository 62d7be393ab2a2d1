"""How far from won a position looks. Lower is better; the weights are fitted, not chosen."""

from game.solver.kernel.compiling import compiled, inlined
from game.solver.kernel.intrinsics import count_bits, lowest_bit
from game.solver.kernel.layout import (
    ALL_FACES,
    COLUMN_PILES,
    FACE_COUNT,
    HOME_PILE,
    SUIT_COUNT,
    TOP_HEIGHT,
    Game,
    Position,
)

_OUT_OF_REACH = 99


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
        + weights.follower_over_own_suit * (beneath & facts.lower_in_suit != 0)
        + weights.follower_lower_count * count_bits(lower) // 2
    )


@inlined
def run_cost(game: Game, card: int, support: int, beneath: int) -> int:
    """For a card that lies out of sequence, and so starts a run."""
    weights, facts = game.weights, game.cards[card]
    lower = beneath & facts.lower
    height_gap = max(0, facts.height - lowest_bit(beneath) // SUIT_COUNT)
    return (
        weights.in_play
        + weights.run
        + weights.run_on_lower * (game.cards[support].height < facts.height)
        + weights.run_over_lower * (lower != 0)
        + weights.run_over_own_suit * (beneath & facts.lower_in_suit != 0)
        + weights.run_over_parent * (beneath & facts.parents != 0)
        + weights.run_over_parents * (~beneath & facts.parents == 0)
        + weights.run_lower_count * count_bits(lower) // 2
        + weights.run_height_gap * height_gap // 4
    )


@inlined
def _cover(position: Position, game: Game, face: int) -> tuple[int, int]:
    """The cards and the runs that lie on the most accessible copy of a face."""
    cards, runs = _OUT_OF_REACH, 0
    card = face + 1
    while True:
        spot = position.spots[card]
        over = position.size[spot.pile] - spot.depth - 1
        if spot.pile != HOME_PILE and over < cards:
            cards, runs = over, position.spots[position.top[spot.pile]].runs - spot.runs
        card += FACE_COUNT
        if card > game.last_card:
            return cards, runs


@inlined
def _foundation_score(position: Position, game: Game) -> int:
    """How deep the cards lie that the foundations need soon."""
    weights, wanted = game.weights, position.wanted
    if not wanted:
        return 0
    lowest_height = lowest_bit(wanted) // SUIT_COUNT
    total, nearest = 0, _OUT_OF_REACH
    while wanted:
        face = lowest_bit(wanted)
        wanted &= wanted - 1
        cards, runs = _cover(position, game, face)
        nearest = min(nearest, cards)
        lead = face // SUIT_COUNT - lowest_height
        total += weights.cards_over_next * cards + weights.runs_over_next * runs
        total += weights.foundation_lag * lead + weights.cards_over_lowest * cards * (lead == 0)
    second = (position.wanted << SUIT_COUNT) & ALL_FACES
    while second:
        total += weights.cards_over_second * _cover(position, game, lowest_bit(second))[0]
        second &= second - 1
    return (total + weights.cards_over_nearest * nearest) // 2


@inlined
def _mobility_score(position: Position, game: Game) -> int:
    """How much room there is, and how much could move without using any."""
    weights = game.weights
    accepted, heads, shortest = 0, 0, _OUT_OF_REACH
    for column in range(game.columns):
        top = position.top[column]
        accepted |= game.cards[top].children
        heads |= game.cards[position.spots[top].head].bit
        shortest = min(shortest, position.size[column])
    usable = position.vacant if game.columns_double_runs else position.vacant & ~COLUMN_PILES
    room = count_bits(usable)
    return (
        weights.no_room * (room == 0)
        + weights.room_for_one * (room == 1)
        + weights.room_for_two * (room == 2)
        + weights.playable_cell * count_bits(accepted & position.cell_faces)
        + weights.playable_run * count_bits(accepted & heads)
        + weights.shortest_column * shortest
    )


@compiled
def score(position: Position, game: Game) -> int:
    return position.cost + _foundation_score(position, game) + _mobility_score(position, game)

"""Setting up a position, and moving its cards."""

from game.solver.kernel.compiling import compiled, inlined
from game.solver.kernel.foundations import count_home, exposed_safe_card, review_foundations
from game.solver.kernel.intrinsics import copy_bytes, lowest_bit
from game.solver.kernel.layout import (
    AT_HOME,
    COLUMN_PILES,
    FIRST_CELL,
    HOME_PILE,
    IN_CELL,
    NO_CARD,
    ON_TABLE,
    Array,
    Game,
    Position,
)
from game.solver.kernel.scoring import (
    burial_cost,
    cell_cost,
    follower_cost,
    foot_cost,
    run_cost,
    total_burial,
)


@inlined
def copy_position(target: Position, source: Position, game: Game) -> None:
    copy_bytes(target, source, game.position_bytes)


@inlined
def link_hash(game: Game, card: int, support: int) -> int:
    return game.cards[card].salt * (game.cards[support].salt >> 7 | 1)


@inlined
def _put(position: Position, game: Game, card: int, support: int, pile: int, cost: int) -> None:
    spot = position.spots[card]
    spot.pile = pile
    spot.depth = position.size[pile]
    spot.cost = cost
    position.cost += spot.cost
    position.supports[card] = support
    position.key += link_hash(game, card, support)
    position.top[pile] = card
    position.size[pile] += 1
    position.vacant &= ~(1 << pile)


@inlined
def _put_in_cell(position: Position, game: Game, card: int) -> None:
    cell = lowest_bit(position.vacant & ~COLUMN_PILES)
    position.spots[card].head = card
    position.cell_faces |= game.cards[card].bit
    _put(position, game, card, IN_CELL, cell, cell_cost(game, card))


@inlined
def _put_on_column(position: Position, game: Game, card: int, column: int) -> None:
    support, beneath = position.top[column], position.faces[column]
    spot, under, facts = position.spots[card], position.spots[support], game.cards[card]
    if game.cards[support].children & facts.bit:
        spot.head, spot.runs = under.head, under.runs
        cost = follower_cost(game, card, beneath)
    elif support == ON_TABLE:
        spot.head, spot.runs = card, 1
        cost = foot_cost(game, card)
    else:
        spot.head, spot.runs = card, under.runs + 1
        cost = run_cost(game, card, support, beneath, under.runs)
        position.tangle += facts.salt
    under.above = card
    spot.over_twin = beneath & facts.bit != 0
    position.faces[column] = beneath | facts.bit
    _put(position, game, card, support, column, cost)


@inlined
def _put_home(position: Position, game: Game, card: int) -> None:
    position.supports[card] = AT_HOME
    position.spots[card].pile = HOME_PILE
    position.cards_left -= 1
    count_home(position, game, card)


@inlined
def _lift(position: Position, game: Game, card: int) -> None:
    spot, facts, support = position.spots[card], game.cards[card], position.supports[card]
    pile = spot.pile
    position.cost -= spot.cost
    position.key -= link_hash(game, card, support)
    position.size[pile] = spot.depth
    position.vacant |= (spot.depth == 0) << pile
    if pile >= FIRST_CELL:
        position.top[pile] = NO_CARD
        position.cell_faces &= ~facts.bit
    else:
        position.top[pile] = support
        position.faces[pile] ^= facts.bit * (not spot.over_twin)
        position.tangle -= facts.salt * ((spot.head == card) & (spot.depth > 0))


@inlined
def _review_tops(position: Position, game: Game) -> None:
    accepted = accepted_twice = heads = 0
    for column in range(game.columns):
        top = position.top[column]
        accepted_twice |= accepted & game.cards[top].children
        accepted |= game.cards[top].children
        heads |= game.cards[position.spots[top].head].bit
    position.accepted, position.accepted_twice, position.heads = accepted, accepted_twice, heads


@compiled
def set_up(position: Position, game: Game, supports: Array) -> None:
    """Lays out the cards, in whichever columns and cells come first."""
    position.key = position.tangle = position.cost = position.cell_faces = 0
    position.cards_left = game.last_card
    position.vacant = game.piles
    position.last_source = HOME_PILE
    position.home[:] = 0
    position.faces[:] = 0
    position.top[:] = NO_CARD
    position.size[:] = 0
    for card in range(1, game.last_card + 1):
        position.spots[card].above = NO_CARD
    for card in range(1, game.last_card + 1):
        position.spots[supports[card]].above = card
    for card in range(1, game.last_card + 1):
        if supports[card] == AT_HOME:
            _put_home(position, game, card)
        elif supports[card] == IN_CELL:
            _put_in_cell(position, game, card)
        elif supports[card] == ON_TABLE:
            column, placed = lowest_bit(position.vacant), card
            while placed != NO_CARD:
                _put_on_column(position, game, placed, column)
                placed = position.spots[placed].above
    review_foundations(position, game)
    _review_tops(position, game)
    position.burial = total_burial(position, game)


@compiled
def send_home(position: Position, game: Game, card: int) -> None:
    _lift(position, game, card)
    _put_home(position, game, card)
    review_foundations(position, game)


@compiled
def auto_play(position: Position, game: Game) -> None:
    while True:
        card = exposed_safe_card(position, game)
        if card == NO_CARD:
            break
        send_home(position, game, card)
    _review_tops(position, game)
    position.burial = total_burial(position, game)


@inlined
def _move_run(position: Position, game: Game, head: int, column: int) -> None:
    source = position.spots[head].pile
    size = position.size[source] - position.spots[head].depth
    for _ in range(size):
        _lift(position, game, position.top[source])
    card = head
    for _ in range(size):
        _put_on_column(position, game, card, column)
        card = position.spots[card].above


@inlined
def move_card(position: Position, game: Game, card: int, support: int) -> None:
    """Moves a card, with the run that it carries."""
    if support == AT_HOME:
        send_home(position, game, card)
    elif support == IN_CELL:
        _lift(position, game, card)
        _put_in_cell(position, game, card)
    else:
        column = (
            lowest_bit(position.vacant) if support == ON_TABLE else position.spots[support].pile
        )
        _move_run(position, game, card, column)


@inlined
def _sends_a_card_home(position: Position, game: Game, card: int, support: int) -> bool:
    return (support == AT_HOME) | (game.cards[position.supports[card]].bit & position.safe != 0)


@inlined
def is_quiet(position: Position, game: Game, card: int, support: int) -> bool:
    """With the same foundations and no twins, only the moved cards bury anything new."""
    return (game.decks == 1) & (not _sends_a_card_home(position, game, card, support))


@compiled
def play(child: Position, parent: Position, game: Game, card: int, support: int) -> None:
    """Makes `child` the position after a move and its auto-play, which `parent` has had."""
    copy_position(child, parent, game)
    move_card(child, game, card, support)
    source = child.last_source = parent.spots[card].pile
    if _sends_a_card_home(parent, game, card, support):
        auto_play(child, game)
        return
    _review_tops(child, game)
    if is_quiet(parent, game, card, support):
        change = burial_cost(parent, game, parent.faces[child.spots[card].pile])
        change -= burial_cost(parent, game, child.faces[source])
        child.burial += change * (parent.size[source] - child.size[source])
    else:
        child.burial = total_burial(child, game)

"""Proves a game lost by searching its sketches, of which there are far fewer than positions.

A loose card may go home as any loose lookalike. That only adds ways to win, so if no sketch wins,
no position does. If one wins, nothing is proved. docs/contributors/solver.md has the argument.
"""

from game.solver.kernel import queue, seen, sketches
from game.solver.kernel.compiling import compiled, inlined
from game.solver.kernel.intrinsics import copy_bytes, count_bits
from game.solver.kernel.layout import MAX_MOVES, ON_TABLE, WORD_BYTES, Array, Game, Record
from game.solver.kernel.position import set_up
from game.solver.kernel.sketches import NO_PILE, SKETCH_BYTES
from game.solver.kernel.workspace import EXHAUSTED, GAVE_UP, Workspace


@compiled
def _queue_if_new(space: Workspace, game: Game, start: Array, sketch: Record) -> None:
    key = sketches.settle(sketch, game, start)
    seen.draft(space, sketch)
    node = seen.admit(space, key)
    if node != queue.NO_NODE:
        # The order matters only to how soon a win is met, and the search can stop.
        distance = count_bits(sketch.fixed)
        for cell in range(game.columns, game.columns + game.cells):
            distance += sketches.unpack(sketch, cell)[1]
        queue.push(space.state[0].queue, space.nodes, node, queue.bucket_for(distance))


@inlined
def _try_top_card(space: Workspace, game: Game, start: Array, before: Record, pile: int) -> None:
    """Tries every move of a pile's top card."""
    after = space.state[0].sketch_after
    _, loose, card = sketches.unpack(before, pile)
    homeward = sketches.possible_faces(before, game, pile) & before.wanted
    while homeward:
        copy_bytes(after, before, SKETCH_BYTES)
        sketches.lift(after, game, start, pile)
        sketches.put_home(after, game, homeward & -homeward)
        _queue_if_new(space, game, start, after)
        homeward &= homeward - 1

    # A card that lay on its parent would only come straight back from a cell.
    anchor = sketches.unpack(before, pile)[0]
    is_head = not loose or (loose == 1 and anchor == ON_TABLE)
    cell = sketches.empty_cell(before, game) if is_head else NO_PILE
    for target in range(game.columns + game.cells):
        top = sketches.unpack(before, target)[2]
        accepted = game.column_starters if top == ON_TABLE else game.cards[top].children
        if target == cell or (target < game.columns and accepted & game.cards[card].bit):
            copy_bytes(after, before, SKETCH_BYTES)
            sketches.lift(after, game, start, pile)
            sketches.put(after, game, target, card)
            _queue_if_new(space, game, start, after)


@inlined
def _expand(space: Workspace, game: Game, start: Array, sketch: Record) -> None:
    """Settling empties the cells again, so a move includes parking the cards that cover its own."""
    dug = space.state[0].sketch_dug
    for pile in range(game.columns + game.cells):
        copy_bytes(dug, sketch, SKETCH_BYTES)
        while sketches.possible_faces(dug, game, pile):
            _try_top_card(space, game, start, dug, pile)
            _, loose, card = sketches.unpack(dug, pile)
            cell = sketches.empty_cell(dug, game)
            if not loose or cell == NO_PILE:
                break
            sketches.lift(dug, game, start, pile)
            sketches.put(dug, game, cell, card)


@compiled
def refute(space: Workspace, game: Game, start: Array, quota: int) -> int:
    """EXHAUSTED if the game is lost. GAVE_UP if it may not be."""
    state = space.state[0]
    sketch, stop = state.sketch, state.expanded + quota
    seen.clear(space)
    queue.clear(state.queue)
    set_up(state.child, game, start)
    sketches.draw(sketch, state.child, game)
    _queue_if_new(space, game, start, sketch)
    while True:
        node = queue.pop(state.queue, space.nodes)
        if node == queue.NO_NODE:
            return EXHAUSTED
        copy_bytes(sketch, space.rows[node], game.row_words * WORD_BYTES)
        sketches.review(sketch, game, start)
        # With no card out of sequence, a game is as good as won.
        if not sketch.fixed or state.expanded >= stop or not seen.make_room(space, MAX_MOVES):
            return GAVE_UP
        state.expanded += 1
        _expand(space, game, start, sketch)

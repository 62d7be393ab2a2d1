"""Best-first search. It drops no position, so one that runs dry has proved the game lost.

A position is visited twice: for its free moves, and then, if those have led to nothing better, for
the many moves that park a card in an empty cell or column.
"""

import numpy as np

from game.solver.kernel import queue, seen
from game.solver.kernel.compiling import compiled, inlined
from game.solver.kernel.layout import Array, Game, Position, Record
from game.solver.kernel.moves import list_free_moves, list_parking_moves
from game.solver.kernel.position import auto_play, is_quiet, play, set_up
from game.solver.kernel.previews import Preview, preview, view_of
from game.solver.kernel.scoring import move_cost
from game.solver.kernel.workspace import CROWDS, EXHAUSTED, GAVE_UP, RECENT, ROOT, Workspace


@inlined
def _priority(state: Record, view: Preview, game: Game, depth: int) -> int:
    """The score, plus a penalty that turns the search away from reshuffling the same tangle."""
    crowd = view.tangle >> 32 & (CROWDS - 1)
    state.crowds[crowd] += 1
    crowding = int(np.float32(game.weights.crowding) * np.sqrt(np.float32(state.crowds[crowd])))
    return view.score + crowding + game.weights.move_made * depth // 4


@inlined
def _recall(space: Workspace, game: Game, node: int) -> Position:
    """A node's position. One move from a recent parent is far quicker than a fresh layout."""
    state, entry = space.state[0], space.nodes[node]
    if state.recent_nodes[state.place] == node:
        return state.recent[state.place]
    state.place = (state.place + 1) & (RECENT - 1)
    state.recent_nodes[state.place] = node
    position = state.recent[state.place]
    if state.recent_nodes[entry.parent_place] == entry.parent:
        parent = state.recent[entry.parent_place]
        play(position, parent, game, np.int64(entry.card), np.int64(entry.support))
    else:
        set_up(position, game, space.rows[node].view(np.uint8))
    return position


@inlined
def _begin(space: Workspace, game: Game, start: Array) -> Position:
    state = space.state[0]
    state.crowds[:] = 0
    seen.clear(space)
    queue.clear(state.queue)
    state.place, state.recent_nodes[0] = 0, ROOT
    root = state.recent[0]
    set_up(root, game, start)
    auto_play(root, game)
    seen.draft(space, root.supports)
    entry = space.nodes[seen.admit(space, root.key)]
    entry.parent, entry.parent_place, entry.depth, entry.is_begun = queue.NO_NODE, 0, 0, False
    queue.push(state.queue, space.nodes, ROOT, queue.bucket_for(view_of(root, game).score))
    return root


@inlined
def _try_moves(space: Workspace, game: Game, node: int, position: Position, count: int) -> int:
    """Queues the new positions that the listed moves reach. Returns one that wins, or NO_NODE."""
    state, nodes = space.state[0], space.nodes
    child, depth = state.child, nodes[node].depth + 1
    state.moves_tried += count
    for index in range(count):
        card, support = np.int64(state.moves[index].card), np.int64(state.moves[index].support)
        if is_quiet(position, game, card, support):
            view, is_won = preview(position, game, card, support), False
            seen.draft(space, position.supports)
            seen.amend_draft(space, card, support)
        else:
            play(child, position, game, card, support)
            view, is_won = view_of(child, game), not child.cards_left
            seen.draft(space, child.supports)
        new = seen.admit(space, view.key)
        if new != queue.NO_NODE:
            entry = nodes[new]
            entry.parent, entry.parent_place, entry.depth = node, state.place, depth
            entry.card, entry.support, entry.is_begun = card, support, False
            if is_won:
                return new
            priority = _priority(state, view, game, depth) + move_cost(position, game, card)
            queue.push(state.queue, nodes, new, queue.bucket_for(priority))
    return queue.NO_NODE


@compiled
def search(space: Workspace, game: Game, start: Array, quota: int) -> int:
    """The node that wins, EXHAUSTED or GAVE_UP."""
    state, nodes = space.state[0], space.nodes
    if not _begin(space, game, start).cards_left:
        return ROOT
    stop = state.expanded + quota
    while True:
        node = queue.pop(state.queue, nodes)
        if node == queue.NO_NODE:
            return EXHAUSTED
        position = _recall(space, game, node)
        state.visits += 1
        if nodes[node].is_begun:
            count = list_parking_moves(state.moves, position, game, np.bool_(False))
        elif state.expanded < stop:
            state.expanded += 1
            count = list_free_moves(state.moves, position, game)
            nodes[node].is_begun = True
            if position.vacant:
                later = queue.later_bucket(state.queue, game.weights.parking_delay)
                queue.push(state.queue, nodes, node, later)
        else:
            return GAVE_UP
        if not seen.make_room(space, count):
            return GAVE_UP
        winner = _try_moves(space, game, node, position, count)
        if winner != queue.NO_NODE:
            return winner

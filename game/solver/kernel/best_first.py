"""Best-first search. It drops no position, so one that runs dry has proved the game lost."""

from typing import NamedTuple

import numpy as np

from game.solver.kernel import queue, seen
from game.solver.kernel.compiling import compiled, entry_point, inlined
from game.solver.kernel.layout import MAX_MOVES, POSITION, WORD_BYTES, Array, Game, Position, Record
from game.solver.kernel.moves import MOVE_LIST, list_moves
from game.solver.kernel.position import auto_play, play, set_up
from game.solver.kernel.scoring import score

# A search ends with the node that wins, or with one of these.
EXHAUSTED = 0
GAVE_UP = -1

ROOT = 1
_MOST_NODES = 1 << 30
_RECENT = 256
_CROWDS = 1 << 12

NODE = np.dtype(
    [
        ("key", np.int64),
        ("parent", np.uint32),
        ("next", np.uint32),  # in its bucket of the queue
        ("parent_turn", np.int32),  # how many positions were expanded before its parent
        ("depth", np.int16),
        ("card", np.uint8),  # the move that led here
        ("support", np.uint8),
    ],
    align=True,
)

STATE = np.dtype(
    [
        ("recent", POSITION, _RECENT),  # the positions last expanded, as a ring
        ("child", POSITION),
        ("found", MOVE_LIST),
        ("queue", queue.QUEUE),
        ("crowds", np.int32, _CROWDS),  # how many nodes share a tangle
        ("last_node", np.int64),
        ("slots", np.int64),  # the part of the table in use
        ("turn", np.int64),  # positions expanded by this search
        ("expanded", np.int64),  # and by all that used this workspace
        ("moves_tried", np.int64),
    ],
    align=True,
)


class Workspace(NamedTuple):
    state: Array
    nodes: Array
    rows: Array  # each node's supports
    table: Array


def new_workspace(game: Array, positions: int, memory_bytes: int) -> Workspace:
    """Room for a search. The system lends the pages only as they are touched."""
    words = int(game["support_words"])
    slot_bytes = np.dtype(np.uint32).itemsize
    # Rounded up to a power of two, the table may take twice its share.
    node_bytes = NODE.itemsize + words * WORD_BYTES + 2 * seen.LEAST_SLOTS_PER_NODE * slot_bytes
    affordable = (memory_bytes - STATE.itemsize) // node_bytes
    capacity = max(ROOT + 1, min(affordable, (positions + 1) * MAX_MOVES, _MOST_NODES))
    slots = max(seen.FIRST_SLOTS, 1 << (capacity * seen.LEAST_SLOTS_PER_NODE).bit_length())
    return Workspace(
        np.zeros(1, STATE),
        np.empty(capacity, NODE),
        np.empty((capacity, words), np.int64),
        np.empty(slots, np.uint32),
    )


@inlined
def _admit(space: Workspace, position: Position) -> int:
    """A new node for the position, or NO_NODE if it has one already."""
    state = space.state[0]
    slot = seen.find_slot(space.table, state.slots, space.nodes, space.rows, position)
    if space.table[slot]:
        return queue.NO_NODE
    state.last_node += 1
    node = state.last_node
    space.table[slot] = node
    space.nodes[node].key = position.key
    seen.store_supports(space.rows, node, position)
    return node


@inlined
def _priority(state: Record, position: Position, game: Game, depth: int) -> int:
    """The score, plus a penalty that turns the search away from reshuffling the same tangle."""
    crowd = position.tangle >> 32 & (_CROWDS - 1)
    state.crowds[crowd] += 1
    crowding = int(game.weights.crowding * np.sqrt(np.float32(state.crowds[crowd])))
    return score(position, game) + crowding + game.weights.move_made * depth // 4


@inlined
def _recall(space: Workspace, game: Game, node: int) -> Position:
    """A node's position. One move from a recent parent is far quicker than a fresh layout."""
    state, entry = space.state[0], space.nodes[node]
    position = state.recent[state.turn % _RECENT]
    if state.turn - entry.parent_turn < _RECENT:
        parent = state.recent[entry.parent_turn % _RECENT]
        play(position, parent, game, np.int64(entry.card), np.int64(entry.support))
    else:
        set_up(position, game, space.rows[node].view(np.uint8))
    return position


@inlined
def _begin(space: Workspace, game: Game, start: Array) -> Position:
    state = space.state[0]
    state.last_node = state.turn = 0
    state.slots = seen.FIRST_SLOTS
    state.crowds[:] = 0
    space.table[: state.slots] = queue.NO_NODE
    queue.clear(state.queue)
    root = state.recent[0]
    set_up(root, game, start)
    auto_play(root, game)
    space.nodes[_admit(space, root)].depth = 0
    return root


@compiled
def _search(space: Workspace, game: Game, start: Array, quota: int) -> int:
    state, nodes = space.state[0], space.nodes
    child, found = state.child, state.found
    node, position = ROOT, _begin(space, game, start)
    if not position.cards_left:
        return ROOT
    while state.turn < quota:
        list_moves(found, position, game, np.bool_(False))
        if state.last_node + found.length >= len(nodes):
            break
        if state.slots < min(len(space.table), state.last_node * seen.ROOMY_SLOTS_PER_NODE):
            state.slots = min(state.slots * seen.GROWTH, len(space.table))
            seen.rebuild(space.table, state.slots, nodes, state.last_node)
        state.expanded += 1
        state.moves_tried += found.length
        for index in range(found.length):
            move = found.moves[index]
            play(child, position, game, np.int64(move.card), np.int64(move.support))
            new = _admit(space, child)
            if new != queue.NO_NODE:
                entry = nodes[new]
                entry.parent, entry.parent_turn = node, state.turn
                entry.card, entry.support = move.card, move.support
                entry.depth = nodes[node].depth + 1
                if not child.cards_left:
                    return new
                bucket = queue.bucket_for(_priority(state, child, game, entry.depth))
                queue.push(state.queue, nodes, new, bucket)
        state.turn += 1
        node = queue.pop(state.queue, nodes)
        if node == queue.NO_NODE:
            return EXHAUSTED
        position = _recall(space, game, node)
    return GAVE_UP


@entry_point
def search_in_turns(space: Workspace, games: Array, quotas: Array, start: Array) -> int:
    """Starts afresh for each quota, under the next set of weights, until there is a verdict."""
    for attempt in range(len(quotas)):
        end = _search(space, games[attempt % len(games)], start, quotas[attempt])
        if end != GAVE_UP:
            return end
    return GAVE_UP

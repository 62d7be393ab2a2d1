"""Beam search for a short solution.

Every solution sends each card home once, so only the other moves tell solutions apart. Level n
holds the best positions that n of those reach; a move to a foundation stays within its level.
The positions of a known solution, the *guide*, always make the cut, so the result is no longer.
"""

from typing import NamedTuple

import numpy as np

from game.solver.kernel import queue
from game.solver.kernel.compiling import entry_point, inlined
from game.solver.kernel.layout import AT_HOME, MAX_MOVES, POSITION, Array, Game, Position
from game.solver.kernel.moves import MOVE, list_free_moves, list_parking_moves
from game.solver.kernel.position import auto_play, copy_position, is_quiet, play, set_up
from game.solver.kernel.previews import preview, view_of

ROOT = 1
NOT_FOUND = 0
_CANDIDATES_PER_NODE = 48
_FIRST_IN_LINE = 0

NODE = np.dtype([("parent", np.uint32), ("card", np.uint8), ("support", np.uint8)], align=True)
CANDIDATE = np.dtype(
    [
        ("key", np.int64),
        ("parent", np.uint32),
        ("next", np.uint32),
        ("card", np.uint8),
        ("support", np.uint8),
    ],
    align=True,
)
STATE = np.dtype(
    [
        ("child", POSITION),
        ("moves", MOVE, MAX_MOVES),
        ("queues", queue.QUEUE, 2),  # for the even levels, and the odd
        ("candidate_counts", np.int64, 2),
        ("last_node", np.int64),
    ],
    align=True,
)


class Workspace(NamedTuple):
    state: Array
    nodes: Array
    positions: Array  # of the nodes of two levels, as a ring
    candidates: Array  # for the even levels, and the odd
    kept_keys: Array
    guide_keys: Array


def widest(levels: int, guide_length: int, positions: int, memory_bytes: int) -> int:
    """The greatest width that keeps within both limits."""
    per_level = NODE.itemsize + 4 * np.dtype(np.int64).itemsize
    per_side = POSITION.itemsize + _CANDIDATES_PER_NODE * CANDIDATE.itemsize
    fitting = (memory_bytes - STATE.itemsize) // (levels * per_level + 2 * per_side)
    return min(fitting - guide_length - 2, (positions - guide_length - 2) // levels)


def new_workspace(width: int, levels: int, guide_length: int) -> Workspace:
    level_size = width + guide_length + 1
    nodes = width * levels + guide_length + 2
    return Workspace(
        np.zeros(1, STATE),
        np.empty(nodes + 1, NODE),
        np.zeros(2 * level_size, POSITION),
        np.empty((2, level_size * _CANDIDATES_PER_NODE), CANDIDATE),
        np.zeros(2 << nodes.bit_length(), np.int64),
        np.zeros(32 << (guide_length + 1).bit_length(), np.int64),
    )


@inlined
def _slot_for(keys: Array, key: int) -> int:
    slot = key >> 32 & (len(keys) - 1)
    while keys[slot] and keys[slot] != key | 1:
        slot = (slot + 1) & (len(keys) - 1)
    return slot


@inlined
def _add_key(keys: Array, key: int) -> bool:
    """Whether the key is new. Hashes are enough here: a clash could only cost a shortcut."""
    slot = _slot_for(keys, key)
    is_new = keys[slot] == 0
    keys[slot] = key | 1
    return is_new


@inlined
def _position_of(space: Workspace, node: int) -> Position:
    return space.positions[np.uint32(node) % np.uint32(len(space.positions))]


@inlined
def _mark_guide(space: Workspace, game: Game, guide: Array) -> None:
    position, child = _position_of(space, ROOT + 1), space.state[0].child
    copy_position(position, _position_of(space, ROOT), game)
    for move in guide:
        play(child, position, game, np.int64(move.card), np.int64(move.support))
        copy_position(position, child, game)
        _add_key(space.guide_keys, position.key)


@inlined
def _offer(space: Workspace, game: Game, node: int, level: int, card: int, support: int) -> None:
    """Makes a move a candidate for its level."""
    state, position = space.state[0], _position_of(space, node)
    side = (level + (support != AT_HOME)) & 1
    candidates, count = space.candidates[side], state.candidate_counts[side] + 1
    if count == len(candidates):
        return
    state.candidate_counts[side] = count
    if is_quiet(position, game, card, support):
        view, is_won = preview(position, game, card, support), False
    else:
        play(state.child, position, game, card, support)
        view, is_won = view_of(state.child, game), not state.child.cards_left
    candidate = candidates[count]
    candidate.key, candidate.parent = view.key, node
    candidate.card, candidate.support = card, support
    if is_won or space.guide_keys[_slot_for(space.guide_keys, view.key)]:
        bucket = _FIRST_IN_LINE
    else:
        bucket = queue.bucket_for(view.score)
    queue.push(state.queues[side], candidates, count, bucket)


@inlined
def _expand(space: Workspace, game: Game, node: int, level: int) -> None:
    moves, position = space.state[0].moves, _position_of(space, node)
    count = list_free_moves(moves, position, game)
    count += list_parking_moves(moves[count:], position, game, np.bool_(True))
    for move in moves[:count]:
        _offer(space, game, node, level, np.int64(move.card), np.int64(move.support))


@inlined
def _keep_next(space: Workspace, game: Game, side: int, is_full: bool) -> int:
    """Makes a node of the level's best new candidate. NO_NODE if the level is over."""
    state, candidates = space.state[0], space.candidates[side]
    waiting = state.queues[side]
    while True:
        best = queue.pop(waiting, candidates)
        if best == queue.NO_NODE or (is_full and waiting.lowest != _FIRST_IN_LINE):
            return queue.NO_NODE
        candidate = candidates[best]
        if state.last_node + 1 < len(space.nodes) and _add_key(space.kept_keys, candidate.key):
            state.last_node += 1
            entry = space.nodes[state.last_node]
            entry.parent = candidate.parent
            entry.card, entry.support = candidate.card, candidate.support
            position, parent = (
                _position_of(space, state.last_node),
                _position_of(space, entry.parent),
            )
            play(position, parent, game, np.int64(entry.card), np.int64(entry.support))
            return state.last_node


@entry_point
def search_beam(
    space: Workspace, games: Array, start: Array, guide: Array, width: int, levels: int
) -> int:
    """The node that wins, or NOT_FOUND. The workspace must be new."""
    state, game = space.state[0], games[0]
    root = _position_of(space, ROOT)
    set_up(root, game, start)
    auto_play(root, game)
    _add_key(space.kept_keys, root.key)
    _mark_guide(space, game, guide)
    node = state.last_node = ROOT
    for level in range(levels):
        side, kept = level & 1, 0
        if level:
            node = _keep_next(space, game, side, np.bool_(False))
        while node:
            if not _position_of(space, node).cards_left:
                return node
            _expand(space, game, node, level)
            kept += 1
            node = _keep_next(space, game, side, kept >= width)
        queue.clear(state.queues[side])
        state.candidate_counts[side] = 0
    return NOT_FOUND

"""The memory that the complete searches take turns to use."""

from typing import NamedTuple

import numpy as np

from game.solver.kernel import queue, seen
from game.solver.kernel.layout import MAX_MOVES, POSITION, Array
from game.solver.kernel.moves import MOVE
from game.solver.kernel.sketches import SKETCH

# A search ends with the node that wins, or with one of these.
EXHAUSTED = 0
GAVE_UP = -1

ROOT = 1
RECENT = 256
CROWDS = 1 << 12

NODE = np.dtype(
    [
        ("key", np.int64),
        ("parent", np.uint32),
        ("next", np.uint32),  # in its bucket of the queue
        ("depth", np.int16),
        ("parent_place", np.uint8),  # where in the ring its parent was laid out
        ("is_begun", np.bool_),  # its free moves have been tried
        ("card", np.uint8),  # the move that led here
        ("support", np.uint8),
    ],
    align=True,
)

STATE = np.dtype(
    [
        ("recent", POSITION, RECENT),  # the positions last expanded, as a ring
        ("recent_nodes", np.uint32, RECENT),
        ("place", np.int64),  # of the newest in the ring
        ("child", POSITION),
        ("moves", MOVE, MAX_MOVES),
        ("sketch", SKETCH),  # the one being expanded
        ("sketch_dug", SKETCH),
        ("sketch_after", SKETCH),
        ("queue", queue.QUEUE),
        ("crowds", np.int32, CROWDS),  # how many nodes share a tangle
        ("seen", seen.SEEN),
        ("expanded", np.int64),  # by all searches that used this workspace
        ("visits", np.int64),  # this and the next measure their work, for fitting weights
        ("moves_tried", np.int64),
    ],
    align=True,
)


class Workspace(NamedTuple):
    state: Array
    nodes: Array
    rows: Array  # each node's supports, or its sketch
    table: Array


def new_workspace(game: Array, positions: int, memory_bytes: int) -> Workspace:
    words, wanted = int(game["row_words"]), (positions + 1) * MAX_MOVES
    arrays = seen.allocate(NODE, words, wanted, memory_bytes - STATE.itemsize)
    return Workspace(np.zeros(1, STATE), *arrays)

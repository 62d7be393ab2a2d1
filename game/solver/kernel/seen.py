"""The positions that a best-first search has met. A hash finds them; their supports decide."""

import numpy as np

from game.solver.kernel.compiling import inlined
from game.solver.kernel.layout import Array, Position
from game.solver.kernel.queue import NO_NODE

# Most searches are tiny, so the table starts small enough to clear quickly, and grows.
FIRST_SLOTS = 1 << 14
GROWTH = 4
# It grows early while it can, since each clash costs a mispredicted branch.
ROOMY_SLOTS_PER_NODE = 8
LEAST_SLOTS_PER_NODE = 2


@inlined
def _first_slot(key: int, slots: int) -> int:
    return key >> 32 & (slots - 1)


@inlined
def find_slot(table: Array, slots: int, nodes: Array, rows: Array, position: Position) -> int:
    """The slot that holds the position's node, or else the empty one where it belongs."""
    words = position.supports.view(np.int64)
    slot = _first_slot(position.key, slots)
    while table[slot]:
        node = table[slot]
        if nodes[node].key == position.key:
            difference = 0
            for word in range(rows.shape[1]):
                difference |= rows[node, word] ^ words[word]
            if not difference:
                break
        slot = (slot + 1) & (slots - 1)
    return slot


@inlined
def store_supports(rows: Array, node: int, position: Position) -> None:
    words = position.supports.view(np.int64)
    for word in range(rows.shape[1]):
        rows[node, word] = words[word]


@inlined
def rebuild(table: Array, slots: int, nodes: Array, last_node: int) -> None:
    table[:slots] = NO_NODE
    for node in range(1, last_node + 1):
        slot = _first_slot(nodes[node].key, slots)
        while table[slot]:
            slot = (slot + 1) & (slots - 1)
        table[slot] = node

"""The positions that a complete search has met. A hash finds them; their rows decide.

Each node has a `key`, and a row of words that tells its position in full.
"""

import numpy as np

from game.solver.kernel.compiling import inlined
from game.solver.kernel.intrinsics import copy_bytes, write_byte
from game.solver.kernel.layout import WORD_BYTES, Array, Record
from game.solver.kernel.queue import NO_NODE

SEEN = np.dtype(
    [
        ("last_node", np.int64),
        ("slots", np.int64),  # the part of the table in use
    ],
    align=True,
)

# Most searches are tiny, so the table starts small enough to clear quickly, and grows.
_FIRST_SLOTS = 1 << 13
_GROWTH = 4
# It grows early while it can, since each clash costs a mispredicted branch.
_ROOMY_SLOTS_PER_NODE = 8
_LEAST_SLOTS_PER_NODE = 2
_MOST_NODES = 1 << 30
_FEWEST_NODES = 2


def allocate(node: np.dtype, words: int, wanted: int, memory_bytes: int) -> tuple[Array, ...]:
    """Nodes, rows and a table. The system lends the pages only as they are touched."""
    # Rounded up to a power of two, the table may take twice its share.
    table_share = 2 * _LEAST_SLOTS_PER_NODE * np.dtype(np.uint32).itemsize
    affordable = memory_bytes // (node.itemsize + words * WORD_BYTES + table_share)
    capacity = max(_FEWEST_NODES, min(affordable, wanted, _MOST_NODES))
    slots = max(_FIRST_SLOTS, 1 << (capacity * _LEAST_SLOTS_PER_NODE).bit_length())
    return (
        np.empty(capacity, node),
        np.empty((capacity, words), np.int64),
        np.empty(slots, np.uint32),
    )


@inlined
def _first_slot(key: int, slots: int) -> int:
    return key >> 32 & (slots - 1)


@inlined
def clear(space: Record) -> None:
    seen = space.state[0].seen
    seen.last_node, seen.slots = NO_NODE, _FIRST_SLOTS
    space.table[: seen.slots] = NO_NODE


@inlined
def make_room(space: Record, count: int) -> bool:
    """Whether this many more nodes fit."""
    seen, table = space.state[0].seen, space.table
    if seen.slots < min(len(table), seen.last_node * _ROOMY_SLOTS_PER_NODE):
        seen.slots = min(seen.slots * _GROWTH, len(table))
        table[: seen.slots] = NO_NODE
        for node in range(1, seen.last_node + 1):
            slot = _first_slot(space.nodes[node].key, seen.slots)
            while table[slot]:
                slot = (slot + 1) & (seen.slots - 1)
            table[slot] = node
    return seen.last_node + count < len(space.nodes)


@inlined
def draft(space: Record, source: Array | Record) -> None:
    """Copies the start of `source` to the row of the next node."""
    row = space.rows[space.state[0].seen.last_node + 1]
    copy_bytes(row, source, len(row) * WORD_BYTES)


@inlined
def amend_draft(space: Record, index: int, byte: int) -> None:
    write_byte(space.rows[space.state[0].seen.last_node + 1], index, byte)


@inlined
def admit(space: Record, key: int) -> int:
    """A new node for the drafted row, or NO_NODE if it has one already."""
    seen, rows = space.state[0].seen, space.rows
    new, slot = seen.last_node + 1, _first_slot(key, seen.slots)
    while space.table[slot]:
        node = space.table[slot]
        if space.nodes[node].key == key:
            difference = 0
            for word in range(rows.shape[1]):
                difference |= rows[node, word] ^ rows[new, word]
            if not difference:
                return NO_NODE
        slot = (slot + 1) & (seen.slots - 1)
    seen.last_node = space.table[slot] = new
    space.nodes[new].key = key
    return new

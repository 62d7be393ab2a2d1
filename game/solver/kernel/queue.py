"""A priority queue of nodes, with a bucket for each score. The newest of equals leaves first."""

import numpy as np

from game.solver.kernel.compiling import inlined
from game.solver.kernel.layout import Array, Record

BUCKETS = 1 << 15
# Leaves room for scores below zero.
ZERO_BUCKET = 1 << 11
# Node 0 is never used, so a queue of zeros is empty.
NO_NODE = 0

QUEUE = np.dtype(
    [("lowest", np.int64), ("highest", np.int64), ("newest", np.uint32, BUCKETS)], align=True
)


@inlined
def clear(queue: Record) -> None:
    queue.newest[queue.lowest : queue.highest + 1] = NO_NODE
    queue.lowest, queue.highest = BUCKETS, 0


@inlined
def bucket_for(score: int) -> int:
    """Never bucket 0, which is for what must come first."""
    return max(1, min(ZERO_BUCKET + score, BUCKETS - 1))


@inlined
def later_bucket(queue: Record, delay: int) -> int:
    """For a node that was just popped, and is to come back."""
    return bucket_for(queue.lowest - ZERO_BUCKET + delay)


@inlined
def push(queue: Record, nodes: Array, node: int, bucket: int) -> None:
    nodes[node].next = queue.newest[bucket]
    queue.newest[bucket] = node
    queue.lowest = min(queue.lowest, bucket)
    queue.highest = max(queue.highest, bucket)


@inlined
def pop(queue: Record, nodes: Array) -> int:
    """The best node, or NO_NODE. Leaves `queue.lowest` at the bucket that it came from."""
    for bucket in range(queue.lowest, queue.highest + 1):
        node = queue.newest[bucket]
        if node != NO_NODE:
            queue.newest[bucket] = nodes[node].next
            queue.lowest = bucket
            return node
    return NO_NODE

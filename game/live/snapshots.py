"""Has one process make a costly reading for all of them. Losing one only means making it again."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

import msgspec

from common.shared_redis import shared_redis

if TYPE_CHECKING:
    from redis import Redis

Snapshot = TypeVar("Snapshot")

FRESH_MS = 500
# If its maker dies, another takes over after this long. No snapshot is kept for longer.
LEASE_MS = 5000


def for_all_processes(name: str, read: Callable[[], Snapshot]) -> Snapshot:
    """What `read` returns must come back from MessagePack as it went in."""
    lease, latest = f"freecell:snapshots:{name}:lease", f"freecell:snapshots:{name}"

    def take_or_make(redis: "Redis") -> Snapshot | None:
        if not redis.set(lease, "", px=LEASE_MS, nx=True):
            stored: Any = redis.get(latest)
            return cast(Snapshot, msgspec.msgpack.decode(stored)) if stored else None
        began, snapshot = time.monotonic(), read()
        # However large it is, the database spends no more than half of its time on it.
        rest_ms = max(FRESH_MS, round(1000 * (time.monotonic() - began)))
        redis.set(latest, msgspec.msgpack.encode(snapshot), px=LEASE_MS)
        redis.pexpire(lease, rest_ms)
        return snapshot

    redis = shared_redis()
    return (redis and redis.attempt(take_or_make)) or read()

"""Atomic counts, each over a window that its first use opens: in Redis, else in this process."""

import threading
from collections import OrderedDict, defaultdict
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from common import server_time
from common.shared_redis import SharedRedis, shared_redis

if TYPE_CHECKING:
    from redis import Redis


class Count(NamedTuple):
    uses: int
    ends_at: float


class LocalCounters:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # By length of window, so that each dict is in the order in which its counts end.
        self._counts: defaultdict[int, OrderedDict[str, Count]] = defaultdict(OrderedDict)

    def add_one(self, key: str, window_seconds: int) -> Count:
        with self._lock:
            now, counts = server_time.uptime(), self._counts[window_seconds]
            while counts and next(iter(counts.values())).ends_at <= now:
                counts.popitem(last=False)
            uses, ends_at = counts.get(key, (0, now + window_seconds))
            counts[key] = Count(uses + 1, ends_at)
            return counts[key]


class SharedCounters:
    """While Redis is away, each process counts for itself."""

    def __init__(self, redis: SharedRedis) -> None:
        self._redis = redis
        self._local = LocalCounters()

    def add_one(self, key: str, window_seconds: int) -> Count:
        add = partial(self._add_in_redis, f"freecell:limits:{key}", window_seconds)
        return self._redis.attempt(add) or self._local.add_one(key, window_seconds)

    def _add_in_redis(self, key: str, window_seconds: int, redis: "Redis") -> Count:
        transaction = redis.pipeline()
        transaction.set(key, 0, ex=window_seconds, nx=True)
        transaction.incr(key)
        transaction.pttl(key)
        _, uses, left_ms = transaction.execute()
        return Count(uses, server_time.uptime() + left_ms / 1000)


@cache
def counters() -> LocalCounters | SharedCounters:
    return SharedCounters(redis) if (redis := shared_redis()) else LocalCounters()

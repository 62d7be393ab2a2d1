"""Atomic counts, each over a window that its first use opens: in Redis, else in this process."""

import logging
import threading
import time
from collections import OrderedDict, defaultdict
from functools import cache
from typing import NamedTuple

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from common import server_time

logger = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 0.25
# After a failure Redis is left alone for this long, so that few requests wait for a frozen one.
_REST_SECONDS = 5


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

    def __init__(self, url: str) -> None:
        self._redis = Redis.from_url(
            url,
            socket_connect_timeout=_TIMEOUT_SECONDS,
            socket_timeout=_TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        self._local = LocalCounters()
        self._resting_until = 0.0

    def add_one(self, key: str, window_seconds: int) -> Count:
        if time.monotonic() >= self._resting_until:
            try:
                return self._add_in_redis(f"freecell:limits:{key}", window_seconds)
            except RedisError as error:
                logger.warning("Redis is away, so limits are counted per process: %r", error)
                self._resting_until = time.monotonic() + _REST_SECONDS
        return self._local.add_one(key, window_seconds)

    def _add_in_redis(self, key: str, window_seconds: int) -> Count:
        transaction = self._redis.pipeline()
        transaction.set(key, 0, ex=window_seconds, nx=True)
        transaction.incr(key)
        transaction.pttl(key)
        _, uses, left_ms = transaction.execute()
        return Count(uses, server_time.uptime() + left_ms / 1000)


@cache
def counters() -> LocalCounters | SharedCounters:
    return SharedCounters(settings.REDIS_URL) if settings.REDIS_URL else LocalCounters()

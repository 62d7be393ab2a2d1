"""Redis, for what all processes do better together. While it is away, each works alone."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from django.conf import settings

if TYPE_CHECKING:
    from redis import Redis

logger = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 0.25
# After a failure Redis is left alone for this long, so that few requests wait for a frozen one.
_REST_SECONDS = 5

Returned = TypeVar("Returned")


class SharedRedis:
    def __init__(self, url: str) -> None:
        # Imported late: it is a tenth of a start, and most processes have no Redis.
        from redis import Redis, RedisError
        from redis.backoff import NoBackoff
        from redis.retry import Retry

        self._failure = RedisError
        self._redis = Redis.from_url(
            url,
            socket_connect_timeout=_TIMEOUT_SECONDS,
            socket_timeout=_TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        self._resting_until = 0.0

    def attempt(self, work: Callable[["Redis"], Returned]) -> Returned | None:
        """None while Redis is away."""
        if time.monotonic() >= self._resting_until:
            try:
                return work(self._redis)
            except self._failure as error:
                logger.warning("Redis is away, so this process works alone: %r", error)
                self._resting_until = time.monotonic() + _REST_SECONDS
        return None


@cache
def shared_redis() -> SharedRedis | None:
    return SharedRedis(settings.REDIS_URL) if settings.REDIS_URL else None

"""Keeps figures about a large field for a moment, since every visitor would otherwise count it."""

from collections.abc import Callable
from typing import TypeVar

from django.core.cache import cache

from common import server_time

Figures = TypeVar("Figures")

# A smaller field is cheap to count, and a change in it is noticed.
CROWD = 500
KEPT_SECONDS = 5


def kept_for_a_crowd(
    key: str, read: Callable[[], Figures], size: Callable[[Figures], int], crowd: int = CROWD
) -> Figures:
    # The cache's own expiry goes by the system's clock, which may step.
    key = f"{key}/{server_time.uptime() // KEPT_SECONDS}"
    figures = cache.get(key)
    if figures is None:
        figures = read()
        if size(figures) >= crowd:
            cache.set(key, figures, KEPT_SECONDS)
    return figures

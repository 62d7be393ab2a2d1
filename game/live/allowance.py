"""How much of a process one caller's sockets may take. Counted in memory, since it is per frame."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from common.api.addresses import PLAYERS_PER_ADDRESS
from common.refusals import RefusalError

# A budget holds this many seconds' worth, enough to resend a long game after a drop.
BURST_SECONDS = 20
# What opening a socket, or a frame that reads the database, counts as.
HEAVY = 10

_open_sockets: Counter[str] = Counter()
_budgets: dict[str, "FrameBudget"] = {}


class TooMuchError(RefusalError):
    def __init__(self, message: str) -> None:
        super().__init__("rate_limited", message, status=429)


@contextmanager
def socket_place(address: str) -> Iterator[None]:
    most = settings.SOCKETS_PER_ADDRESS
    if settings.LIMITS_ON and _open_sockets[address] >= most:
        raise TooMuchError(f"One address may have {most:,} sockets open. Close some.")
    _open_sockets[address] += 1
    try:
        yield
    finally:
        _open_sockets[address] -= 1
        if not _open_sockets[address]:
            del _open_sockets[address]


class FrameBudget:
    """A token bucket. It belongs to the caller, so that reconnecting does not refill it."""

    def __init__(self, shares: int = 1) -> None:
        self._sockets = 0
        self._rate = settings.FRAMES_PER_SECOND * shares
        # The moment by which everything spent so far will have been earned back.
        self._full_at = 0.0

    def spend(self, frames: int) -> None:
        now, rate = time.monotonic(), self._rate
        full_at = max(self._full_at, now) + frames / rate
        if full_at - now > BURST_SECONDS and settings.LIMITS_ON:
            raise TooMuchError(f"Too many frames. Send at most {rate:,} a second.")
        self._full_at = full_at

    @classmethod
    @contextmanager
    def of(cls, player_id: int | None, address: str) -> Iterator["FrameBudget"]:
        caller, shares = (str(player_id), 1) if player_id else (address, PLAYERS_PER_ADDRESS)
        budget = _budgets.setdefault(caller, cls(shares))

        def forget_if_idle() -> None:
            if not budget._sockets and _budgets.get(caller) is budget:
                del _budgets[caller]

        budget._sockets += 1
        try:
            yield budget
        finally:
            budget._sockets -= 1
            asyncio.get_running_loop().call_later(BURST_SECONDS, forget_if_idle)

"""Notices when the token or session behind an open socket stops counting."""

import asyncio
import random
from contextlib import suppress
from typing import Any

from accounts.handshake import Caller
from common.refusals import UnavailableError
from game.live.database import in_database
from game.live.wakeups import announce, wakeups

# Covers a wake-up that was lost. Each wait is shortened at random, to spread a crowd out.
POLL_SECONDS = 60


def _topic(player_id: int) -> str:
    return f"player/{player_id}"


def announce_revocation(player_id: int, **signal: Any) -> None:
    announce(_topic(player_id))


async def until_revoked(caller: Caller, player_id: int) -> None:
    doubt = asyncio.Event()
    stop_listening = wakeups.listen(_topic(player_id), lambda _: doubt.set())
    try:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(doubt.wait(), POLL_SECONDS * random.uniform(0.5, 1))
            doubt.clear()
            with suppress(UnavailableError):
                if not await in_database(caller.still_valid):
                    return
    finally:
        stop_listening()

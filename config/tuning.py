"""Settings of the interpreter that suit a server."""

import asyncio
import gc
import sys


def collect_garbage_rarely() -> None:
    """By default, a collection starts every 700 objects. Few of ours are in cycles."""
    gc.set_threshold(50_000)


def choose_a_fast_event_loop() -> None:
    """Call it before Daphne is imported, which makes the loop."""
    if sys.platform != "win32":
        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

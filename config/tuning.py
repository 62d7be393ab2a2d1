"""Settings of the interpreter that suit a server. docs/performance.md has the reasons."""

import asyncio
import gc
import sys


def collect_garbage_rarely() -> None:
    """By default, a collection starts every 700 objects. Few of ours are in cycles."""
    gc.set_threshold(50_000)


def favour_the_event_loop() -> None:
    """Call it before Daphne is imported, which makes the loop."""
    # The loop gives up the GIL at every send, and would wait 5 ms for a busy thread to return it.
    sys.setswitchinterval(0.001)
    if sys.platform != "win32":
        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

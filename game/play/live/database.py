"""Database work for the event loop.

Channels would run all of it on one thread, where a slow query stalls every socket.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

from game.play.refusals import UnavailableError

logger = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

# Each thread keeps its connection.
_threads = ThreadPoolExecutor(4, thread_name_prefix="database")


async def in_database(
    work: Callable[Arguments, Returned], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Returned:
    """Raises UnavailableError when the database cannot be reached."""

    def run() -> Returned:
        try:
            return work(*args, **kwargs)
        except (OperationalError, InterfaceError) as error:
            logger.warning("The database is unavailable: %s", error)
            connection.close()
            raise UnavailableError from error

    return await asyncio.get_running_loop().run_in_executor(_threads, run)

"""Database work for the event loop.

Channels would run all of it on one thread, where a slow query stalls every socket.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

from common.refusals import UnavailableError

logger = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


class Threads:
    """A fixed set of threads, each of which keeps its connection."""

    def __init__(self, count: int, name: str) -> None:
        self._executor = ThreadPoolExecutor(count, thread_name_prefix=name)

    async def run(
        self, work: Callable[Arguments, Returned], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Returned:
        """Raises UnavailableError when the database cannot be reached."""

        def guarded() -> Returned:
            try:
                return work(*args, **kwargs)
            except (OperationalError, InterfaceError) as error:
                logger.warning("The database is unavailable: %s", error)
                connection.close()
                raise UnavailableError from error

        return await asyncio.get_running_loop().run_in_executor(self._executor, guarded)


in_database = Threads(4, "database").run

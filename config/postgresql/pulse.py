"""Tells a server that is frozen from one that is busy with a slow statement.

TCP cannot: a stopped process's kernel still takes data and answers keepalives. Nor can
`statement_timeout`, which the frozen server would have to enforce. So a new connection asks.
"""

import logging
import math
import threading
import time
from collections.abc import Generator, Mapping
from typing import Any, Self, TypeVar

import psycopg
from psycopg.errors import ConnectionTimeout

logger = logging.getLogger(__name__)

# How long a statement waits before the server is asked for a sign of life, and how long one counts.
PATIENCE_SECONDS = 2

Returned = TypeVar("Returned")


class SilenceError(psycopg.OperationalError):
    def __init__(self) -> None:
        super().__init__("PostgreSQL does not answer.")


class Pulse:
    """One for the process, so that only the first to meet a silence wait it out."""

    def __init__(self) -> None:
        self.is_silent = False
        self._lock = threading.RLock()
        self._heard_at = -math.inf

    def check(self, parameters: Mapping[str, Any]) -> None:
        with self._lock:
            if self.is_silent or time.monotonic() - self._heard_at < PATIENCE_SECONDS:
                return
            if _answers(parameters):
                self._heard_at = time.monotonic()
            else:
                self.note_silence(parameters)

    def note_silence(self, parameters: Mapping[str, Any]) -> None:
        with self._lock:
            if self.is_silent:
                return
            self.is_silent = True
            threading.Thread(target=self._listen, args=[parameters], daemon=True).start()

    def _listen(self, parameters: Mapping[str, Any]) -> None:
        try:
            while not _answers(parameters):
                logger.warning("PostgreSQL still does not answer.")
        finally:
            self.is_silent = False


pulse = Pulse()


class _TimedConnection(psycopg.Connection[Any]):
    """Gives up on a statement when `has_waited_enough` says so."""

    parameters: Mapping[str, Any]

    @classmethod
    def connect(cls, *args: Any, **parameters: Any) -> Self:
        connection = super().connect(*args, **parameters)
        connection.parameters = parameters
        return connection

    def has_waited_enough(self, seconds: float) -> bool:
        return seconds > float(self.parameters["connect_timeout"])

    def wait(self, gen: Generator[Any, Any, Returned], *args: Any, **options: Any) -> Returned:
        return super().wait(self._timed(gen), *args, **options)

    def _timed(self, steps: Generator[Any, Any, Returned]) -> Generator[Any, Any, Returned]:
        """Psycopg resumes this when the socket is ready, and otherwise ten times a second."""
        began = time.monotonic()
        try:
            wanted = next(steps)
            while True:
                ready = yield wanted
                if not ready and self.has_waited_enough(time.monotonic() - began):
                    self.pgconn.finish()
                    raise SilenceError
                wanted = steps.send(ready)
        except StopIteration as done:
            return done.value


class WatchedConnection(_TimedConnection):
    """Waits for as long as the server is alive, so a migration may take all the time it needs."""

    @classmethod
    def connect(cls, *args: Any, **parameters: Any) -> Self:
        if pulse.is_silent:
            raise SilenceError
        try:
            return super().connect(*args, **parameters)
        except ConnectionTimeout:
            pulse.note_silence(parameters)
            raise

    def has_waited_enough(self, seconds: float) -> bool:
        if seconds > PATIENCE_SECONDS:
            pulse.check(self.parameters)
        return pulse.is_silent


def _answers(parameters: Mapping[str, Any]) -> bool:
    try:
        with _TimedConnection.connect(**{**parameters, "autocommit": True}) as connection:
            # A pooler lets a client in by itself, so only a statement reaches the server.
            connection.execute("SELECT 1")
    except (ConnectionTimeout, SilenceError):
        return False
    except psycopg.Error:
        pass  # A refusal, such as "too many clients", is an answer.
    return True

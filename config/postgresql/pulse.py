"""Tells a server that is frozen from one that is busy with a slow statement.

TCP cannot: a stopped process's kernel still takes data and answers keepalives. Nor can
`statement_timeout`, which the frozen server would have to enforce. So a new connection asks.
"""

import logging
import math
import re
import threading
import time
from collections.abc import Generator, Mapping
from enum import Enum, auto
from typing import Any, Self, TypeVar

import psycopg
from psycopg.errors import ConnectionTimeout

logger = logging.getLogger(__name__)

# How long a statement waits before the server is asked for a sign of life, and how long one counts.
PATIENCE_SECONDS = 2
# A server that has no room for one more is alive. An error in connecting comes with no code.
_FULL = re.compile("too many|connection slots|max_client_conn")

Returned = TypeVar("Returned")


class SilenceError(psycopg.OperationalError):
    def __init__(self) -> None:
        super().__init__("PostgreSQL does not answer.")


class Sign(Enum):
    """What a new connection finds."""

    LIFE = auto()
    REFUSAL = auto()
    SILENCE = auto()


class Pulse:
    """One for the process, so that only the first to meet a silence wait it out."""

    def __init__(self) -> None:
        self.is_silent = False
        self._lock = threading.RLock()
        self._sign, self._asked_at = Sign.LIFE, -math.inf

    def take(self, parameters: Mapping[str, Any]) -> Sign:
        with self._lock:
            if not self.is_silent and time.monotonic() - self._asked_at > PATIENCE_SECONDS:
                self._sign, self._asked_at = _ask(parameters), time.monotonic()
                if self._sign is Sign.SILENCE:
                    self.note_silence(parameters)
            return self._sign

    def note_silence(self, parameters: Mapping[str, Any]) -> None:
        with self._lock:
            if self.is_silent:
                return
            self.is_silent = True
            threading.Thread(target=self._listen, args=[parameters], daemon=True).start()

    def _listen(self, parameters: Mapping[str, Any]) -> None:
        try:
            while _ask(parameters) is Sign.SILENCE:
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
        # As for libpq, zero means for ever.
        return 0 < float(self.parameters["connect_timeout"]) < seconds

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
        waited = seconds - PATIENCE_SECONDS
        # A pooler whose server has stopped refuses newcomers, but keeps the rest waiting.
        if waited > 0 and pulse.take(self.parameters) is Sign.REFUSAL:
            return super().has_waited_enough(waited)
        return pulse.is_silent


def _ask(parameters: Mapping[str, Any]) -> Sign:
    try:
        with _TimedConnection.connect(**{**parameters, "autocommit": True}) as connection:
            # A pooler lets a client in by itself, so only a statement reaches the server.
            connection.execute("SELECT 1")
    except (ConnectionTimeout, SilenceError):
        return Sign.SILENCE
    except psycopg.Error as error:
        return Sign.LIFE if _FULL.search(str(error)) else Sign.REFUSAL
    return Sign.LIFE

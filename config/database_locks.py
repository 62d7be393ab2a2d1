"""Keeps other processes out of whole-database work, on SQLite and on PostgreSQL."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path

from django.db import Error, OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from filelock import FileLock

logger = logging.getLogger(__name__)

# Any number that no other program on the database uses.
_MIGRATION_LOCK = 0xF4EECE11
_RETRY_SECONDS = 0.25
_TRIES_PER_WARNING = 40
# A health check, or a process that has just stopped, is gone by then.
_LEAVING_SECONDS = 1
# Other roles are the host's own monitoring, and never this service. The lock's holder is us.
_OTHER_CLIENTS = f"""
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user
        AND backend_type = 'client backend' AND pid <> pg_backend_pid()
        AND pid NOT IN (
            SELECT pid FROM pg_locks
            WHERE locktype = 'advisory' AND objid = {_MIGRATION_LOCK} AND granted
        )
"""

_is_holding = ContextVar("is_holding_migration_lock", default=False)


class DatabaseInUseError(Exception):
    pass


@contextmanager
def migration_lock() -> Iterator[None]:
    """Waits for any other process that holds it. Its holder may take it again."""
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"]).resolve()
        with FileLock(f"{database}.lock", is_singleton=True):
            yield
    elif _is_holding.get():
        yield
    else:
        # A pooler keeps a client on one session only for a transaction, so the lock is a
        # transaction's. That needs a connection of its own, since each migration commits.
        with closing(connection.copy()) as holder:
            _take_lock(holder)
            outside = _is_holding.set(True)
            try:
                yield
            finally:
                _is_holding.reset(outside)
                with suppress(Error):  # A broken connection has lost its locks already.
                    holder.rollback()


def _take_lock(holder: BaseDatabaseWrapper) -> None:
    """Waits between transactions, or those who wait could take up the holder's whole pool."""
    holder.set_autocommit(False)
    with holder.cursor() as cursor:
        for tries in count(1):
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute(f"SELECT pg_try_advisory_xact_lock({_MIGRATION_LOCK})")
            if cursor.fetchone()[0]:
                return
            holder.rollback()
            if tries % _TRIES_PER_WARNING == 0:
                logger.warning("Waiting for another process to finish migrating the database.")
            time.sleep(_RETRY_SECONDS)


@contextmanager
def sole_use() -> Iterator[None]:
    """Raises DatabaseInUseError if another process is connected. A `serve` that starts waits."""
    with migration_lock():
        try:
            if connection.vendor == "sqlite":
                _lock_sqlite_file()
            else:
                _require_no_other_clients()
            yield
        finally:
            connection.close()


def _lock_sqlite_file() -> None:
    """In WAL mode even an idle connection holds a shared lock, so this finds any."""
    _execute(f"PRAGMA busy_timeout = {_LEAVING_SECONDS * 1000}")
    _execute("PRAGMA locking_mode = EXCLUSIVE")
    try:
        with transaction.atomic():
            pass  # In that mode, the lock outlasts the transaction that takes it.
    except OperationalError as error:
        if getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_BUSY":
            raise DatabaseInUseError from error
        raise


def _require_no_other_clients() -> None:
    deadline = time.monotonic() + _LEAVING_SECONDS
    while _execute(_OTHER_CLIENTS):
        if time.monotonic() > deadline:
            raise DatabaseInUseError
        time.sleep(0.1)


def _execute(statement: str) -> list[tuple[object, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchall()

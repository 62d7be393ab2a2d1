"""Keeps other processes out of whole-database work, on SQLite and on PostgreSQL."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.db import Error, OperationalError, connection, transaction
from filelock import FileLock

# Any number that no other program on the database uses.
_MIGRATION_LOCK = 0xF4EECE11
# A health check, or a process that has just stopped, is gone by then.
_LEAVING_SECONDS = 1
# Other roles are the host's own monitoring, and never this service.
_OTHER_CLIENTS = """
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user
        AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""


class DatabaseInUseError(Exception):
    pass


@contextmanager
def migration_lock() -> Iterator[None]:
    """Waits for any other process that holds it. Its holder may take it again."""
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"]).resolve()
        with FileLock(f"{database}.lock", is_singleton=True):
            yield
        return
    _execute(f"SELECT pg_advisory_lock({_MIGRATION_LOCK})")
    try:
        yield
    finally:
        with suppress(Error):  # A broken connection has lost its locks already.
            _execute(f"SELECT pg_advisory_unlock({_MIGRATION_LOCK})")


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

"""Whole-database work: migrating it, taking a snapshot of it, and checking one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

# Every release has applied these.
_FIRST_MIGRATIONS = {("accounts", "0001_initial"), ("play", "0001_initial")}


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    call_command("migrate", database=alias, interactive=False, verbosity=0)


def snapshot_sqlite(target: Path) -> None:
    """A consistent copy, even while the service is writing."""
    connection.ensure_connection()
    with closing(sqlite3.connect(target)) as copy:
        connection.connection.backup(copy)


@contextmanager
def opened_sqlite(path: Path) -> Iterator[str]:
    """Makes a SQLite file available under the alias that is yielded."""
    alias = "source"
    source = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[alias] = connections.configure_settings({DEFAULT_DB_ALIAS: source})[
        DEFAULT_DB_ALIAS
    ]
    try:
        yield alias
    finally:
        connections[alias].close()


def is_intact_sqlite(alias: str) -> bool:
    source = connections[alias]
    # The quick check passes over the indexes, of which PostgreSQL makes its own. A migration
    # would read them, though.
    uses_indexes = connection.vendor == "sqlite" or _needs_migrating(alias)
    check = "integrity_check" if uses_indexes else "quick_check"
    with source.cursor() as cursor:
        cursor.execute(f"SELECT * FROM pragma_{check}(1), pragma_page_count, pragma_page_size")
        verdict, pages, page_bytes = cursor.fetchone()
    # SQLite takes an empty file for a new database, and reads a page's missing end as zeros.
    return (
        verdict == "ok"
        and 0 < Path(source.settings_dict["NAME"]).stat().st_size == pages * page_bytes
    )


def _needs_migrating(alias: str) -> bool:
    loader = MigrationExecutor(connections[alias]).loader
    return bool(loader.disk_migrations.keys() - loader.applied_migrations.keys())


def is_ours(alias: str) -> bool:
    return MigrationRecorder(connections[alias]).applied_migrations().keys() >= _FIRST_MIGRATIONS


def is_from_later_release(alias: str) -> bool:
    loader = MigrationExecutor(connections[alias]).loader
    return bool(loader.applied_migrations.keys() - loader.disk_migrations.keys())

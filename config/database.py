"""Whole-database work: migrating it, taking a snapshot of it, and checking one."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from config.storage import flush_to_disk

# Every release has applied these.
_FIRST_MIGRATIONS = {("accounts", "0001_initial"), ("play", "0001_initial")}
_PAGES_PER_FLUSH = 512


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    call_command("migrate", database=alias, interactive=False, verbosity=0)


def snapshot_sqlite(target: Path) -> None:
    """A consistent copy, even while the service is writing."""
    connection.ensure_connection()
    with closing(sqlite3.connect(target)) as copy:
        copy.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
        source = connection.connection
        # Outside one transaction, the copying would start again after every write.
        source.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        try:
            # Flushed all at once, it would hold up the commits that share its disk.
            source.backup(copy, pages=_PAGES_PER_FLUSH, progress=lambda *_: flush_to_disk(target))
        finally:
            source.rollback()
        # Or backups of a damaged database would in time replace every sound one.
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"the database is damaged. {verdict}")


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
    uses_indexes = connection.vendor == "sqlite" or needs_migrating(alias)
    check = "integrity_check" if uses_indexes else "quick_check"
    with source.cursor() as cursor:
        cursor.execute(f"SELECT * FROM pragma_{check}(1), pragma_page_count, pragma_page_size")
        verdict, pages, page_bytes = cursor.fetchone()
    # SQLite takes an empty file for a new database, and reads a page's missing end as zeros.
    return (
        verdict == "ok"
        and 0 < Path(source.settings_dict["NAME"]).stat().st_size == pages * page_bytes
    )


def needs_migrating(alias: str = DEFAULT_DB_ALIAS) -> bool:
    loader = MigrationExecutor(connections[alias]).loader
    return bool(loader.disk_migrations.keys() - loader.applied_migrations.keys())


def is_ours(alias: str) -> bool:
    return MigrationRecorder(connections[alias]).applied_migrations().keys() >= _FIRST_MIGRATIONS


def applied_migrations(alias: str = DEFAULT_DB_ALIAS) -> list[str]:
    return sorted(map(".".join, MigrationRecorder(connections[alias]).applied_migrations()))


def has_later_migrations(applied: Collection[str]) -> bool:
    return bool(set(applied).difference(map(".".join, MigrationLoader(None).disk_migrations)))

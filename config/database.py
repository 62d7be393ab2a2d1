"""Whole-database work: migrating it, checking it, and copying one into another."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from tqdm import tqdm

_BATCH_ROWS = 2000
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
    with source.cursor() as cursor:
        cursor.execute(
            "SELECT * FROM pragma_integrity_check(1), pragma_page_count, pragma_page_size"
        )
        verdict, pages, page_bytes = cursor.fetchone()
    # SQLite takes an empty file for a new database, and reads a page's missing end as zeros.
    return (
        verdict == "ok"
        and 0 < Path(source.settings_dict["NAME"]).stat().st_size == pages * page_bytes
    )


def is_ours(alias: str) -> bool:
    return MigrationRecorder(connections[alias]).applied_migrations().keys() >= _FIRST_MIGRATIONS


def is_from_later_release(alias: str) -> bool:
    loader = MigrationExecutor(connections[alias]).loader
    return bool(loader.applied_migrations.keys() - loader.disk_migrations.keys())


@transaction.atomic
def replace_all_rows(source_alias: str) -> None:
    """Makes the configured database a copy of the source. Both must be fully migrated."""
    models = [
        model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy
    ]
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    total = sum(model._base_manager.using(source_alias).count() for model in models)
    with tqdm(total=total, desc="Copying", unit=" rows", disable=None) as progress:
        # Foreign keys are checked at the commit, so the order does not matter.
        for model in models:
            for copied in _copy_table(model, source_alias):
                progress.update(copied)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source_alias: str) -> Iterator[int]:
    """By plain SQL, since saving through the ORM would stamp `auto_now` fields anew."""
    fields, quote = model._meta.concrete_fields, connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    source = model._base_manager.using(source_alias).values_list(*(f.attname for f in fields))
    rows = source.iterator(_BATCH_ROWS)
    while batch := list(islice(rows, _BATCH_ROWS)):
        prepared = [
            [f.get_db_prep_save(value, connection) for f, value in zip(fields, row, strict=True)]
            for row in batch
        ]
        with connection.cursor() as cursor:
            cursor.executemany(insert, prepared)
        yield len(batch)

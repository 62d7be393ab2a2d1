"""Makes the configured database a copy of a SQLite one, in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import IntegrityError, connection, connections, transaction
from django.db.models import BinaryField, Field, FloatField, IntegerField, Model
from tqdm import tqdm

from config.database import migrate

_BATCH_ROWS = 20_000
_LEAST_ROWID = -(2**63)
# For each key and index of some tables, how to drop it and how to make it, in the order of making.
_KEYS_AND_INDEXES = """
    SELECT (contype = 'f')::int AS turn,
        format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
        format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s',
            conrelid::regclass, conname, pg_get_constraintdef(oid))
    FROM pg_constraint WHERE conrelid = ANY(%(tables)s::regclass[]) AND contype IN ('p', 'u', 'f')
    UNION ALL
    SELECT 0, format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    FROM pg_index WHERE indrelid = ANY(%(tables)s::regclass[])
        AND indexrelid NOT IN (SELECT conindid FROM pg_constraint WHERE contype IN ('p', 'u'))
    ORDER BY turn
"""


def replace_all_rows(source_alias: str) -> None:
    """The source must be fully migrated."""
    source = connections[source_alias]
    source.ensure_connection()
    with connection.wrap_database_errors, source.wrap_database_errors:
        if connection.vendor == "sqlite":
            _copy_pages(source.connection)
        else:
            migrate()
            _copy_tables(source.connection)


def _copy_pages(source: Any) -> None:
    if source.execute("PRAGMA foreign_key_check").fetchone():
        raise IntegrityError("some of its rows refer to rows that are missing.")
    connection.ensure_connection()
    source.backup(connection.connection)


@transaction.atomic
def _copy_tables(source: Any) -> None:
    models = [
        model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy
    ]
    tables = [model._meta.db_table for model in models]
    with connection.cursor() as cursor:
        # The moments that SQLite holds are in UTC, and do not say so.
        cursor.execute("SET LOCAL TIME ZONE 'UTC'")
        cursor.execute("SET LOCAL maintenance_work_mem = '256MB'")
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        with _without_keys_and_indexes(cursor, tables):
            for model in tqdm(models, desc="Copying", unit=" tables", disable=None):
                _copy_table(model, source, cursor)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        # Until autovacuum came round, a page of games would be planned as a sort of them all.
        cursor.execute(f"ANALYZE {', '.join(map(connection.ops.quote_name, tables))}")


@contextmanager
def _without_keys_and_indexes(cursor: Any, tables: list[str]) -> Iterator[None]:
    """Making and checking each of them once is many times quicker than doing so row by row."""
    cursor.execute(_KEYS_AND_INDEXES, {"tables": tables})
    found = cursor.fetchall()
    for _, drop, _ in reversed(found):
        cursor.execute(drop)
    yield
    for _, _, make in found:
        cursor.execute(make)


def _copy_table(model: type[Model], source: Any, cursor: Any) -> None:
    """SQLite itself writes the rows as CSV. PostgreSQL can read every value as it is stored."""
    quote = connection.ops.quote_name
    table, fields = quote(model._meta.db_table), model._meta.concrete_fields
    columns = [quote(str(field.column)) for field in fields]
    formats, values = zip(*map(_printed, fields, columns), strict=True)
    line = f"printf('{','.join(formats)}', {', '.join(values)})"
    batch = f"""
        SELECT max(rowid), CAST(group_concat({line}, char(10)) || char(10) AS BLOB)
        FROM (SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT {_BATCH_ROWS})
    """
    # FREEZE spares whatever reads the rows first from writing every page again.
    options = "FORMAT csv, QUOTE '''', NULL 'NULL', FREEZE"
    load = f"COPY {table} ({', '.join(columns)}) FROM STDIN ({options})"
    with cursor.copy(load) as copy:
        first = _LEAST_ROWID
        while (found := source.execute(batch, [first]).fetchone())[1]:
            last, lines = found
            copy.write(lines)
            first = last + 1


def _printed(field: "Field[Any, Any]", column: str) -> tuple[str, str]:
    """The format and the argument with which SQLite's `printf` writes a column."""
    if isinstance(field, FloatField):
        return "%s", f"quote({column})"  # Only this gives enough digits to read it back exactly.
    if isinstance(field, BinaryField):
        return "%s", f"'\\x' || hex({column})"
    return "%d" if isinstance(field, IntegerField) and not field.null else "%Q", column

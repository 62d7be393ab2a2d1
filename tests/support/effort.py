"""Counts the database's work, which unlike its time is the same on every run."""

from itertools import count

from django.db import connection, transaction

_ROWS_READ = """SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
    WHERE relnamespace = 'public'::regnamespace"""


def effort_of(work):
    """The steps of SQLite's virtual machine, or the rows and index entries that PostgreSQL read."""
    return _steps(work) if connection.vendor == "sqlite" else _rows_read(work)


def _steps(work):
    steps = count()
    connection.ensure_connection()
    connection.connection.set_progress_handler(lambda: next(steps) < 0, 1)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return next(steps)


def _rows_read(work):
    with transaction.atomic(), connection.cursor() as cursor:
        # A test's tables are so small that it would rightly read them whole.
        cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute("SET LOCAL enable_mergejoin = off")
        cursor.execute("SET LOCAL enable_hashjoin = off")
        [before] = cursor.execute(_ROWS_READ).fetchone()
        work()
        [after] = cursor.execute(_ROWS_READ).fetchone()
    return int(after - before)

from django.core.management.sql import sql_flush
from django.db import connection

# PostgreSQL plans a query as if a new table had ten pages, so up to there it is as good as new.
_USED_TABLES = """
    SELECT oid::regclass::text, pg_relation_size(oid) > 8 * 8192 OR reltuples >= 0 FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname != 'django_migrations'
        AND (pg_relation_size(oid) > 0 OR reltuples >= 0)
"""


def everything_stored():
    """Every row of every table, as text."""
    with connection.cursor() as cursor:
        rows = []
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {table}")
            rows += cursor.fetchall()
    return str(rows)


def quick_sql_flush(style, connection, **options):
    """Django's TRUNCATE makes new files for every table and index, which outlasts most tests."""
    if connection.vendor == "postgresql":
        used = connection.cursor().execute(_USED_TABLES).fetchall()
        if not any(is_worn for _, is_worn in used):
            return [f"DELETE FROM {table}" for table, _ in used]
    return sql_flush(style, connection, **options)

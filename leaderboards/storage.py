"""What PostgreSQL must be told for a rank to be counted quickly."""

from typing import Any

from django.db import connections

from leaderboards.models import BestAverage, Result, SeasonTally, Tally

# Starting parallel workers costs more than counting one board. And a count can keep to the index
# only where the table was vacuumed lately, which by default waits for a fifth of it to change.
_PARAMETERS = """
    parallel_workers = 0,
    autovacuum_vacuum_scale_factor = 0.01,
    autovacuum_vacuum_insert_scale_factor = 0.01
"""


def tune_tables(using: str, **_: Any) -> None:
    connection = connections[using]
    if connection.vendor != "postgresql":
        return
    tables = {model._meta.db_table for model in (Result, Tally, BestAverage, SeasonTally)}
    with connection.cursor() as cursor:
        for table in tables.intersection(connection.introspection.table_names(cursor)):
            cursor.execute(f"ALTER TABLE {table} SET ({_PARAMETERS})")

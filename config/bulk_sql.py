"""Many rows in one statement, for the hot paths where the ORM's own cost would dominate.

The rows travel as one JSON parameter, so a statement is the same however many there are.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

import msgspec
from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import CharField, DateTimeField, Field, Model, QuerySet

Columns = tuple[str, ...]


def execute_for_rows(
    statement: str, model: type[Model], columns: Columns, rows: Iterable[Sequence[Any]]
) -> int:
    """Runs the statement with the rows as its table `{new}`, and returns how many it changed.

    `columns` are the model's. One that is named `was_seq` has the type of `seq`.
    """
    selection, moments = _selection(model, columns)
    stored_form, listed = connection.ops.adapt_datetimefield_value, list(map(list, rows))
    for row in listed:
        for index in moments:
            row[index] = stored_form(row[index])
    if not listed:
        return 0
    # The limit tells PostgreSQL how few rows there are. It would guess 100, and scan whole tables.
    new = f"({selection} LIMIT {len(listed)}) AS new"
    with connection.cursor() as cursor:
        cursor.execute(statement.format(new=new), [msgspec.json.encode(listed).decode()])
        return cursor.rowcount


def insert_rows(
    model: type[Model], columns: Columns, rows: Iterable[Sequence[Any]], on_conflict: str = ""
) -> None:
    # SQLite needs the WHERE to tell an ON CONFLICT from a join's ON.
    statement = f"""INSERT INTO {model._meta.db_table} ({", ".join(columns)})
        SELECT * FROM {{new}} WHERE true {on_conflict and f"ON CONFLICT {on_conflict}"}"""
    execute_for_rows(statement, model, columns, rows)


def save_all(model: type[Model], records: Iterable[Model], unique: Columns = ()) -> None:
    """Inserts the records. One that clashes on the `unique` columns replaces what is there."""
    fields = [field for field in model._meta.concrete_fields if not field.auto_created]
    columns = tuple(field.attname for field in fields)
    replace = ", ".join(f"{column} = excluded.{column}" for column in columns)
    on_conflict = f"({', '.join(unique)}) DO UPDATE SET {replace}" if unique else ""
    insert_rows(model, columns, map(attrgetter(*columns), records), on_conflict)


def fetch_rows(values: QuerySet[Any, Any]) -> list[Any]:
    """The rows of a `values_list` of numbers and text, in no set order. A boolean may be 0 or 1.

    Python's SQLite gives up the GIL at each row, and in a busy process is slow to get it back.
    """
    if connection.vendor != "sqlite":
        return list(values)
    try:
        sql, parameters = values.query.sql_with_params()
    except EmptyResultSet:
        return []
    names = ", ".join(f"c{index}" for index in range(len(values.query.selected or ())))
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH found({names}) AS ({sql}) "
            f"SELECT json_group_array(json_array({names})) FROM found",
            parameters,
        )
        return msgspec.json.decode(cursor.fetchone()[0])


def assignments(columns: Columns) -> str:
    return ", ".join(f"{column} = new.{column}" for column in columns)


@cache
def _selection(model: type[Model], columns: Columns) -> tuple[str, list[int]]:
    """The query that unpacks the parameter, and which of its columns are moments."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name.get(column) or by_name[column.removeprefix("was_")] for column in columns]
    if connection.vendor == "postgresql":
        source = "jsonb_array_elements(%s::jsonb)"
        values = [f"(value ->> {index})::{_type(field)}" for index, field in enumerate(fields)]
    else:
        source = "json_each(%s)"
        values = [f"json_extract(value, '$[{index}]')" for index in range(len(fields))]
    named = ", ".join(f"{value} AS {column}" for value, column in zip(values, columns, strict=True))
    moments = [index for index, field in enumerate(fields) if isinstance(field, DateTimeField)]
    return f"SELECT {named} FROM {source}", moments


def _type(field: Field[Any, Any]) -> str | None:
    # A cast to varchar would cut long text short, where storing it is refused.
    return "text" if isinstance(field, CharField) else field.db_type(connection)

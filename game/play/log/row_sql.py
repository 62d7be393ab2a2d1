"""Many rows in one statement, for commits that moves wait on, where the ORM would cost the most.

The rows travel as one JSON parameter, so a statement is the same however many there are.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

import msgspec
from django.db import connection
from django.db.models import CharField, DateTimeField, Field, Model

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


def insert_rows(model: type[Model], columns: Columns, rows: Iterable[Sequence[Any]]) -> None:
    execute_for_rows(_insertion(model, columns), model, columns, rows)


def save_rows(model: type[Model], unique: Columns, others: Columns, rows: Iterable[Model]) -> None:
    """Inserts each, or updates the stored row that has the same `unique` columns."""
    columns = (*unique, *others)
    changes = assignments(others, source="excluded")
    # Without a WHERE, SQLite would read the ON as part of a join.
    update = f"WHERE true ON CONFLICT ({', '.join(unique)}) DO UPDATE SET {changes}"
    statement = f"{_insertion(model, columns)} {update}"
    execute_for_rows(statement, model, columns, map(attrgetter(*columns), rows))


def _insertion(model: type[Model], columns: Columns) -> str:
    return f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) SELECT * FROM {{new}}"


def assignments(columns: Columns, source: str = "new") -> str:
    return ", ".join(f"{column} = {source}.{column}" for column in columns)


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

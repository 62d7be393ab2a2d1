"""Reads and writes many rows cheaply."""

from typing import Any

import msgspec
from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import Model, QuerySet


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


def insert_selected(model: type[Model], column: str, values: QuerySet[Any, Any]) -> None:
    """A row for each value of a `values_list`. None of them passes through Python."""
    sql, parameters = values.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {model._meta.db_table} ({column}) {sql}", parameters)

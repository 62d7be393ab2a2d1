"""Many rows in one statement, for the two hot paths where the ORM's own cost would dominate."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import partial
from itertools import chain
from typing import Any

from django.db import connection
from django.db.backends.base.operations import BaseDatabaseOperations

# Far below either database's limit on parameters.
_MOST_ROWS = 500


def execute_for_rows(
    statement: str,
    rows: Sequence[Sequence[Any]],
    blanks: Sequence[str] = (),
    last: Sequence[Any] = (),
) -> int:
    """Fills the statement's `{rows}`, and returns how many rows it changed.

    `blanks` are one row's placeholders, if not plain ones. `last` are the parameters after them.
    """
    changed, adapted = 0, partial(_adapted, connection.ops)
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _MOST_ROWS):
            batch = rows[start : start + _MOST_ROWS]
            row_sql = f"({', '.join(blanks or ['%s'] * len(batch[0]))})"
            values = list(map(adapted, chain(*batch, last)))
            cursor.execute(statement.format(rows=", ".join([row_sql] * len(batch))), values)
            changed += cursor.rowcount
    return changed


def _adapted(operations: BaseDatabaseOperations, value: Any) -> Any:
    if not isinstance(value, date):
        return value
    if isinstance(value, datetime):
        return operations.adapt_datetimefield_value(value)
    return operations.adapt_datefield_value(value)

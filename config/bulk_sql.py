"""Many rows in one statement, for the two hot paths where the ORM's own cost would dominate."""

from collections.abc import Sequence
from datetime import datetime
from itertools import chain
from typing import Any

from django.db import connection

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
    adapt, changed = connection.ops.adapt_datetimefield_value, 0
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _MOST_ROWS):
            batch = rows[start : start + _MOST_ROWS]
            row_sql = f"({', '.join(blanks or ['%s'] * len(batch[0]))})"
            values = [adapt(v) if isinstance(v, datetime) else v for v in chain(*batch, last)]
            cursor.execute(statement.format(rows=", ".join([row_sql] * len(batch))), values)
            changed += cursor.rowcount
    return changed

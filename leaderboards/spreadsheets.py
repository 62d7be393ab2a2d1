"""A whole board as CSV."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from typing import Any

from leaderboards.ranking import Row

CSV = "text/csv"


def csv_chunks(columns: Sequence[str], batches: Iterable[list[Row]]) -> Iterator[bytes]:
    yield _lines([columns])
    for rows in batches:
        flat = (row | {f"run_{k}": v for k, v in (row.get("run") or {}).items()} for row in rows)
        yield _lines([_cell(column, row.get(column)) for column in columns] for row in flat)


def _lines(rows: Iterable[Iterable[Any]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _cell(column: str, value: Any) -> Any:
    if isinstance(value, list):
        return " ".join("none" if each is None else str(each) for each in value)
    # A spreadsheet would make a number of `007`, a date of `3-4`, and a formula of `=1+1`.
    return f"'{value}" if column == "username" and not value[0].isalpha() else value

"""A whole table as CSV, which a spreadsheet opens with its names as text."""

import codecs
import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import StringIO
from typing import Any

from django.http import StreamingHttpResponse
from rest_framework.request import Request

from common.api.streams import streamed

CSV = "text/csv"
_MOST_HELD_BYTES = 64 * 1024

Batches = Iterable[Iterable[Mapping[str, Any]]]


def spreadsheet(
    request: Request, name: str, columns: Sequence[str], batches: Batches
) -> StreamingHttpResponse:
    """Each column's heading must begin with a letter."""
    response = streamed(request, _chunks(columns, batches), f"{CSV}; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="freecell-{name}.csv"'
    return response


def _chunks(columns: Sequence[str], batches: Batches) -> Iterator[bytes]:
    """Excel reads UTF-8 only after a mark, which a file goes without if it is short and ASCII."""
    rest = (
        _lines([_cell(column, row.get(column)) for column in columns] for row in rows)
        for rows in batches
    )
    start = _lines([columns])
    while start.isascii() and len(start) < _MOST_HELD_BYTES:
        if (more := next(rest, None)) is None:
            yield start
            return
        start += more
        # Gives the thread back between batches.
        yield b""
    yield codecs.BOM_UTF8 + start
    yield from rest


def _lines(rows: Iterable[Iterable[Any]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _cell(column: str, value: Any) -> Any:
    if isinstance(value, list):
        return " ".join("none" if each is None else str(each) for each in value)
    # A spreadsheet would make a number of `007`, a date of `3-4`, and a formula of `=1+1`.
    return f"'{value}" if column == "username" and not value[0].isalpha() else value

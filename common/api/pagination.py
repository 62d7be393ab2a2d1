"""Cursor pagination. A cursor holds the last row's key, so new rows never shift a page."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypedDict, TypeVar

from django.core import signing
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from common.api.inputs import Input
from common.refusals import RefusalError

PAGE_SIZE = 50
MAX_PAGE_SIZE = 200

Record = TypeVar("Record", bound=Model)
Row = TypeVar("Row")


class PageQuery(Input):
    limit = serializers.IntegerField(default=PAGE_SIZE, min_value=1, max_value=MAX_PAGE_SIZE)
    cursor = serializers.CharField(default=None, help_text="From the previous page's `next`.")


class Page(TypedDict, Generic[Row]):
    """`next` is the address of the following page, or null on the last."""

    results: list[Row]
    next: str | None


def paginate(
    request: HttpRequest | Request,
    records: QuerySet[Record],
    order: Sequence[str],
    present: Callable[[Record], Row],
) -> Page[Row]:
    """The page that the query string asks for.

    `order` is as for `order_by`. It names attributes that are never null, and ends in a unique one.
    """
    query, cursors = PageQuery.read(request.GET), Cursors(records.model, order)
    if query["cursor"]:
        records = records.filter(beyond(order, cursors.read(query["cursor"])))
    limit = query["limit"]
    found = list(records.order_by(*order)[: limit + 1])
    cursor = cursors.write(key_of(found[limit - 1], order)) if len(found) > limit else None
    return {"results": list(map(present, found[:limit])), "next": next_address(request, cursor)}


def next_address(request: HttpRequest | Request, cursor: str | None) -> str | None:
    return cursor and replace_query_param(request.build_absolute_uri(), "cursor", cursor)


class Cursors:
    """Signed, so that only values which the server wrote for this order reach a query."""

    def __init__(self, model: type[Model], order: Sequence[str]) -> None:
        self._signer = signing.Signer(salt=f"cursor:{model.__name__}:{','.join(order)}")

    def write(self, values: Sequence[Any]) -> str:
        return self._signer.sign_object(list(map(str, values)), compress=True)

    def read(self, cursor: str) -> list[str]:
        try:
            return self._signer.unsign_object(cursor)
        except signing.BadSignature:
            raise RefusalError("bad_cursor", "That cursor is not from this list.") from None


def key_of(record: Model, order: Sequence[str]) -> list[Any]:
    return [getattr(record, field.lstrip("-")) for field in order]


def beyond(order: Sequence[str], key: Sequence[Any], ahead: bool = False) -> Q:
    """The rows strictly behind, or ahead of, the one with this key."""
    condition = None
    for field, value in reversed(list(zip(order, key, strict=True))):
        name = field.lstrip("-")
        side = "lt" if ahead != field.startswith("-") else "gt"
        strictly = Q(**{f"{name}__{side}": value})
        # Nested this way, the first field bounds a range of the index.
        level = Q(**{f"{name}__{side}e": value})
        condition = strictly if condition is None else level & (strictly | condition)
    return condition or Q()

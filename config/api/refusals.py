"""Requests that the service turns down. REST and the sockets report them in the same words."""

from typing import Any, NotRequired, TypedDict

from django.conf import settings


class Problem(TypedDict):
    """`code` is stable, and `message` is for people. Some codes bring more fields."""

    code: str
    message: str
    fields: NotRequired[dict[str, list[str]]]
    expected_seq: NotRequired[int]
    seq: NotRequired[int]
    action: NotRequired[str]
    reason: NotRequired[str]
    limit: NotRequired[str]


class ErrorJson(TypedDict):
    error: Problem


class RefusalError(Exception):
    retry_after: int | None = None

    def __init__(self, code: str, message: str, *, status: int = 400, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status
        self.details = details

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, **self.details}

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.retry_after)} if self.retry_after else {}


class TooLargeError(RefusalError):
    def __init__(self) -> None:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        super().__init__("too_large", f"A body has at most {limit:,} bytes.", status=413)

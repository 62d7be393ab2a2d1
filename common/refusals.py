"""Requests that the service turns down. REST and the sockets report them in the same words."""

from typing import Any, NotRequired, TypedDict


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
    game: NotRequired[str]


class ErrorJson(TypedDict):
    error: Problem


class RefusalError(Exception):
    retry_after: int | None = None

    def __init__(self, code: str, message: str, *, status: int = 400, **details: Any) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.status = status
        self.details = details

    def __str__(self) -> str:
        return self.message

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, **self.details}

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.retry_after)} if self.retry_after else {}


class NotFoundError(RefusalError):
    def __init__(self, what: str) -> None:
        super().__init__("not_found", f"There is no such {what}.", status=404)


class UnavailableError(RefusalError):
    retry_after = 2

    def __init__(
        self, code: str = "unavailable", message: str = "The database is away. Try again shortly."
    ) -> None:
        super().__init__(code, message, status=503)

"""How a route declares itself. `common.api.schema` turns the declarations into OpenAPI."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpResponseBase
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.views import APIView

from common.api.inputs import Input
from common.api.limits import Limit, spend

LONGEST_NAME = 40

Handler = TypeVar("Handler", bound=Callable[..., HttpResponseBase])


@dataclass(frozen=True)
class Endpoint:
    """Decorates a view's method, whose docstring is the operation's summary and description."""

    # The operation's id, which generated clients use as a function name.
    name: str
    # The JSON's type, or one for each status. None is no body, and `str` is text.
    returns: Any
    # Of an answer whose type is `str`.
    text_type: str = "text/plain"
    # The type of each line, for a caller who asks for NDJSON instead.
    lines: Any = None
    body: type[Input] | None = None
    query: type[Input] | None = None
    # Error statuses, beyond those that any route may give and a 404 for an id in the path.
    refuses: Sequence[int] = ()
    # Spent on each call, as well as the general limit.
    limit: Limit | None = None
    # Takes an Idempotency-Key.
    idempotent: bool = False

    @property
    def answers(self) -> Mapping[int, Any]:
        return self.returns if isinstance(self.returns, Mapping) else {200: self.returns}

    def __call__(self, handler: Handler) -> Handler:
        @wraps(handler)
        def declared(view: APIView, request: Request, **route: Any) -> HttpResponseBase:
            self._refuse_unknown_filters(request)
            if self.limit:
                spend(self.limit, request)
            return handler(view, request, **route)

        declared.endpoint = self  # type: ignore[attr-defined]
        return cast(Handler, declared)

    def _refuse_unknown_filters(self, request: Request) -> None:
        """Ignoring one would answer another question. `_` is how some clients get past caches."""
        known = self.query.field_names() if self.query else []
        if unknown := [name for name in request.query_params if name not in (*known, "_")]:
            advice = f"This route does not know it. It takes {', '.join(known) or 'no query'}."
            raise ValidationError({name[:LONGEST_NAME]: [advice] for name in unknown})

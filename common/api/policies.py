"""What DRF applies to every route."""

from collections.abc import Iterable
from typing import Any

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from common.api.limits import Limit, spend


class GeneralLimit(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        spend(Limit.REQUESTS, request)
        return True


class OneFormat(DefaultContentNegotiation):
    """A route has one kind of answer, whatever the caller says that it accepts."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from common.api.errors import TooLargeError, as_refusal, refusal_response


class Refusals:
    """Turns down an oversized body unread, and explains a refusal that a page did not catch."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if int(request.META.get("CONTENT_LENGTH") or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return refusal_response(request, TooLargeError())
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = as_refusal(error)
        return refusal_response(request, refusal) if refusal else None

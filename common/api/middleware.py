from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.log import log_response

from common.api.errors import TooLargeError, as_refusal, is_api, refusal_response
from common.api.limits import limit_headers
from common.refusals import UnavailableError

Handler = Callable[[HttpRequest], HttpResponse]


def stating_limits(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if is_api(request):
            for name, value in limit_headers(request).items():
                response[name] = value
        return response

    return middleware


class Refusals:
    """Turns down an oversized body unread, and explains a refusal that a page did not catch."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if int(request.META.get("CONTENT_LENGTH") or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return refusal_response(request, TooLargeError())
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = as_refusal(error)
        if refusal is None:
            return None
        response = refusal_response(request, refusal)
        if refusal.status >= 500 and not isinstance(refusal, UnavailableError):
            # Django would log it as an error, though it is meant, as a drain's 503 is.
            log_response(
                "%s: %s",
                refusal.code,
                request.path,
                response=response,
                request=request,
                level="warning",
            )
        return response

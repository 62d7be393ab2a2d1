from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from config.api.refusals import RefusalError, TooLargeError


class Refusals:
    """Turns down an oversized body unread, and explains a refusal that a page did not catch."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if int(request.META.get("CONTENT_LENGTH") or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return refusal_response(request, TooLargeError())
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refusal_response(request, error) if isinstance(error, RefusalError) else None


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def refusal_response(request: HttpRequest, refusal: RefusalError) -> HttpResponse:
    response = (
        JsonResponse({"error": refusal.to_json()})
        if is_api(request)
        else render(request, "errors/refusal.html", {"refusal": refusal})
    )
    response.status_code = refusal.status
    for name, value in refusal.headers.items():
        response[name] = value
    return response

"""Turns a failure into its answer: a page, or under /api/, {"error": {"code", "message", …}}."""

import sys
from collections.abc import Iterator
from http import HTTPStatus
from itertools import islice
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from common.api.outages import outage_refusal
from common.refusals import RefusalError

MOST_FAULTS = 20
# A message may quote the input.
LONGEST_MESSAGE = 300


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """DRF's own failures get our shape here. A refusal goes on to the middleware."""
    response = (
        None if isinstance(error, exceptions.ValidationError) else exception_handler(error, context)
    )
    if response is not None:
        detail = response.data["detail"]
        response.data = _body(detail.code, str(detail))
    return response


def as_refusal(error: BaseException | None) -> RefusalError | None:
    """None for a fault of our own."""
    match error:
        case RefusalError():
            return error
        case exceptions.ValidationError():
            return invalid_input(error)
        case RecursionError():
            return RefusalError("parse_error", "The JSON is nested too deeply.")
    return outage_refusal(error)


def invalid_input(error: exceptions.ValidationError) -> RefusalError:
    """Lists the first faults only, so that the answer is small whatever was sent."""
    faults = _flattened(error.detail)
    fields: dict[str, list[str]] = {}
    for field, message in islice(faults, MOST_FAULTS):
        fields.setdefault(field, []).append(_shortened(message))
    sentences = [_sentence(field, messages) for field, messages in fields.items()]
    if next(faults, None):
        sentences.append(f"Only the first {MOST_FAULTS} faults are listed.")
    return RefusalError("invalid", " ".join(sentences), fields=fields)


def _flattened(detail: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _flattened(inner, f"{path}.{key}" if path else str(key))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _flattened(inner, path if isinstance(inner, str) else f"{path}.{index}")
    else:
        yield path or api_settings.NON_FIELD_ERRORS_KEY, str(detail)


def _shortened(message: str) -> str:
    return message if len(message) <= LONGEST_MESSAGE else f"{message[:LONGEST_MESSAGE]}…"


def _sentence(field: str, messages: list[str]) -> str:
    text = " ".join(messages)
    return text if field == api_settings.NON_FIELD_ERRORS_KEY else f"{field}: {text}"


def _body(code: str, message: str) -> dict[str, Any]:
    return {"error": {"code": code, "message": message}}


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if refusal := outage_refusal(exception):
        return refusal_response(request, refusal)
    if is_api(request):
        return JsonResponse(_body("bad_request", "The request cannot be read."), status=400)
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        message = "There is no such route. Routes have no trailing slash."
        return JsonResponse(_body("not_found", message), status=404)
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    # What a middleware raises comes straight here.
    if refusal := outage_refusal(sys.exception()):
        return refusal_response(request, refusal)
    if is_api(request):
        return JsonResponse(_body("server_error", "The server failed."), status=500)
    return defaults.server_error(request)


class TooLargeError(RefusalError):
    def __init__(self) -> None:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        super().__init__("too_large", f"A body has at most {limit:,} bytes.", status=413)


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def refusal_response(request: HttpRequest, refusal: RefusalError) -> HttpResponse:
    response: HttpResponse
    if is_api(request):
        response = JsonResponse({"error": refusal.to_json()})
    elif refusal.status == HTTPStatus.SERVICE_UNAVAILABLE:
        # Without the request, since naming its player would need the database.
        response = HttpResponse(render_to_string("errors/unavailable.html", {"refusal": refusal}))
    else:
        response = render(request, "errors/refusal.html", {"refusal": refusal})
    response.status_code = refusal.status
    for name, value in refusal.headers.items():
        response[name] = value
    return response

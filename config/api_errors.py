"""Gives every failure under /api/ one shape: {"error": {"code", "message", …}}."""

import logging
from collections.abc import Iterator
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from config.api.middleware import is_api
from game.engine.errors import EngineError
from game.play.refusals import RefusalError, UnavailableError

logger = logging.getLogger(__name__)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if refusal := _as_refusal(error):
        return Response({"error": refusal.to_json()}, refusal.status, headers=refusal.headers)

    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        fields: dict[str, list[str]] = {}
        for field, message in _flattened(error.detail):
            fields.setdefault(field, []).append(message)
        summary = " ".join(_sentence(field, messages) for field, messages in fields.items())
        response.data = _body("invalid", summary, fields=fields)
    else:
        detail = response.data["detail"]
        response.data = _body(detail.code, str(detail))
    return response


def _as_refusal(error: Exception) -> RefusalError | None:
    match error:
        case RefusalError():
            return error
        case EngineError():
            return RefusalError(error.code, error.message)
        case RecursionError():
            return RefusalError("parse_error", "The JSON is nested too deeply.")
        case OperationalError() | InterfaceError():
            logger.warning("The database is unavailable: %s", error)
            return UnavailableError()
    return None


def _flattened(detail: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _flattened(inner, f"{path}.{key}" if path else str(key))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _flattened(inner, path if isinstance(inner, str) else f"{path}.{index}")
    else:
        yield path or api_settings.NON_FIELD_ERRORS_KEY, str(detail)


def _sentence(field: str, messages: list[str]) -> str:
    text = " ".join(messages)
    return text if field == api_settings.NON_FIELD_ERRORS_KEY else f"{field}: {text}"


def _body(code: str, message: str, **more: Any) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, **more}}


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        return JsonResponse(_body("bad_request", "The request cannot be read."), status=400)
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        message = "There is no such route. Routes have no trailing slash."
        return JsonResponse(_body("not_found", message), status=404)
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if is_api(request):
        return JsonResponse(_body("server_error", "The server failed."), status=500)
    return defaults.server_error(request)

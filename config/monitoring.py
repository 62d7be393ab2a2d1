"""Probes, metrics and the request log.

They answer ahead of every other middleware: a prober knows neither our host name nor our scheme.
"""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, Histogram, generate_latest

from config.readiness import WriteProbe

logger = logging.getLogger("freecell.requests")

Handler = Callable[[HttpRequest], HttpResponse]

_REQUEST_SECONDS = Histogram(
    "freecell_request_seconds",
    "Time spent on HTTP requests",
    ["route", "status"],
    buckets=(0.01, 0.05, 0.25, 1, 5),
)
_database = WriteProbe()


def alive() -> HttpResponse:
    """For `/healthz`. The event loop answers it, since every thread may be waiting on a peer."""
    return JsonResponse({"status": "ok"}, headers={"Cache-Control": "no-store"})


def _ready(request: HttpRequest) -> HttpResponse:
    """Play needs only the database: without Redis, results and standings are merely late."""
    if not _database.passes():
        return JsonResponse({"status": "no database"}, status=503)
    return JsonResponse({"status": "ok"})


def _metrics(request: HttpRequest) -> HttpResponse:
    token = settings.METRICS_TOKEN
    if not token:
        return HttpResponseNotFound()
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)


_PROBES = {"/readyz": _ready, "/metrics": _metrics}


def monitoring(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if probe := _PROBES.get(request.path):
            response = probe(request)
            response["Cache-Control"] = "no-store"
            return response

        began = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - began
        # The pattern, not the path, which can hold a password-reset token.
        route = f"/{request.resolver_match.route}" if request.resolver_match else "unmatched"
        _REQUEST_SECONDS.labels(route, response.status_code).observe(seconds)
        fields = {
            "method": request.method,
            "route": route,
            "status": response.status_code,
            "ms": round(seconds * 1000, 1),
        }
        logger.info("%(method)s %(route)s %(status)s %(ms)s ms", fields, extra=fields)
        return response

    return middleware

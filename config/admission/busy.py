"""The answer to a request that is turned away. It must cost far less than the request would."""

from functools import cache
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from prometheus_client import Counter

from config.admission.claims import TICKET_COOKIE, TICKET_SECONDS, Claim, ticket_for

SHORTEST_WAIT_SECONDS = 2
LONGEST_WAIT_SECONDS = 20
# A line moves more slowly than it formed, and each needless try takes time from the games.
SLOWNESS_OF_LINE = 2

_ERROR = {"code": "busy", "message": "The server is busy, and did nothing. Try again shortly."}
_TURNED_AWAY = Counter("freecell_turned_away_total", "Requests that were told to wait")


def busy_response(scope: dict[str, Any], claim: Claim, seconds_behind: float) -> HttpResponse:
    _TURNED_AWAY.inc()
    later = max(round(seconds_behind * SLOWNESS_OF_LINE), 0)
    wait = str(min(SHORTEST_WAIT_SECONDS + later, LONGEST_WAIT_SECONDS))
    headers = {"Retry-After": wait, "Cache-Control": "no-store"}
    response: HttpResponse
    if scope["path"].startswith("/api/"):
        cors = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "retry-after"}
        response = JsonResponse({"error": _ERROR}, headers=headers | cors)
    elif scope["method"] == "GET":
        response = HttpResponse(_page(reloads=True), headers=headers | {"Refresh": wait})
    else:
        # A refresh would be a GET, and lose what was typed.
        response = HttpResponse(_page(reloads=False), headers=headers)
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Content-Length"] = len(response.content)
    response.set_cookie(
        TICKET_COOKIE,
        ticket_for(claim),
        max_age=TICKET_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@cache
def _page(reloads: bool) -> str:
    return render_to_string("errors/busy.html", {"reloads": reloads})

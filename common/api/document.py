"""`/api/v1/schema`"""

from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

_INTRODUCTION = """\
Competitive FreeCell for programs. Reading needs no account. To play, get a token from
`POST /auth/guest` or from your account page, and send `Authorization: Token …` or
`Authorization: Bearer …`.

Every error is `{"error": {"code", "message", …}}`. Ignore fields that you do not know.
The `RateLimit-Remaining` and `RateLimit-Reset` headers say how many requests you have left, and in
how many seconds that starts over.
"""

_SECURITY_SCHEMES = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "The token alone. In the header it follows `Bearer` or `Token`.",
    },
    "session": {
        "type": "apiKey",
        "in": "cookie",
        "name": "sessionid",
        "description": "For this site's own pages. A guest has `freecell_guest_…` instead. "
        "A write also needs `X-CSRFToken`.",
    },
}


@cache
def openapi_document() -> dict[str, Any]:
    document = SchemaGenerator().get_schema(public=True)
    document["info"] = {"title": settings.SITE_NAME, "version": "1", "description": _INTRODUCTION}
    # These come first in the docs, as a newcomer needs them.
    document["tags"] = [{"name": name} for name in ("auth", "games", "daily", "rooms")]
    document["servers"] = [{"url": "/api/v1"}]
    document["components"]["securitySchemes"] = _SECURITY_SCHEMES
    return document


@require_safe
def schema(request: HttpRequest) -> JsonResponse:
    return JsonResponse(openapi_document())

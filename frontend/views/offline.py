"""What makes the site an installable app that works with no network."""

import json
from functools import cache
from textwrap import shorten

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from common.sharing import shared, shared_with_everyone
from frontend.assets import offline_files, tour_files
from frontend.rule_sets import CATALOGUE


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, to control every page. Its text changes with each release."""
    return shared_with_everyone(HttpResponse(_worker_script(), content_type="text/javascript"))


@cache
def _worker_script() -> str:
    release = {
        "name": settings.RELEASE,
        # The stored pages show it, and a browser fetches them again only if this text changes.
        "site": settings.SITE_NAME,
        "table": reverse("offline-table", query={"stored": 1}),
        "rules": reverse("how-to-play", query={"stored": 1}),
        "tour": reverse("tour", query={"stored": 1}),
        "tourFiles": [static(name) for name in tour_files()],
        "excuse": reverse("offline"),
        "files": [static(name) for name in offline_files()],
    }
    worker = static("js/offline/worker.js")
    return f"self.release = {json.dumps(release)};\nimportScripts({json.dumps(worker)});\n"


@require_safe
def excuse(request: HttpRequest) -> HttpResponse:
    """Stands in for a page that needs the server. It has the rules of every game."""
    context = {"for_anyone": True, "variants": CATALOGUE.values()}
    return shared(render(request, "offline.html", context), request)


@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"img/app-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    response = JsonResponse(
        {
            "id": "/",
            "name": settings.SITE_NAME,
            "short_name": shorten(settings.SITE_NAME, 12, placeholder="") or settings.SITE_NAME,
            "start_url": "/",
            "display": "standalone",
            "background_color": "#1e2433",
            "theme_color": "#1e2433",
            "icons": icons,
            "shortcuts": [
                {"name": "Today's daily", "url": "/play?mode=daily"},
                {"name": "New deal", "url": "/play?mode=solo"},
            ],
        },
        content_type="application/manifest+json",
    )
    return shared_with_everyone(response)

"""What makes the site an installable app that works with no network."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from frontend.assets import offline_files


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, to control every page. Its text changes with each release."""
    release = {
        "name": settings.RELEASE,
        "page": reverse("offline-table"),
        "files": [static(name) for name in offline_files()],
    }
    worker = static("js/offline/worker.js")
    script = f"self.release = {json.dumps(release)};\nimportScripts({json.dumps(worker)});\n"
    return HttpResponse(script, content_type="text/javascript")


@require_safe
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
    return JsonResponse(
        {
            "id": "/",
            "name": "FreeCell Arena",
            "short_name": "FreeCell",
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

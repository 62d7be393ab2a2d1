"""Interactive docs for the API, from this server alone."""

from importlib.resources import files

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.static import serve

_SWAGGER_UI = files("drf_spectacular_sidecar") / "static/drf_spectacular_sidecar/swagger-ui-dist"


def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


def swagger_file(request: HttpRequest, name: str) -> HttpResponseBase:
    """Not a static file, since every release would have to compress megabytes before it served."""
    return serve(request, name, str(_SWAGGER_UI))

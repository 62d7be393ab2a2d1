"""The players' help, and its index."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from common.sharing import shared
from frontend.help_pages import help_pages


def index(request: HttpRequest) -> HttpResponse:
    return shared(render(request, "help/index.html", {"pages": help_pages().values()}), request)


def page(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in help_pages():
        raise Http404
    return shared(render(request, "help/page.html", {"page": help_pages()[slug]}), request)

"""What search engines are told. A server for members tells them nothing."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib.sitemaps import Sitemap, views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from common.api.addresses import site_address
from frontend.help_pages import help_pages
from frontend.navigation import LINKS
from frontend.rule_sets import CATALOGUE
from game.learning.lessons.course import LESSONS


class PublicPages(Sitemap):
    """The pages that every server has. None names a player."""

    def __init__(self, site: str) -> None:
        self.protocol, self._domain, *_ = urlsplit(site)

    def get_domain(self, site: Any = None) -> str:
        return self._domain

    def items(self) -> list[str]:
        return [
            *(link.address for link in LINKS if link.is_listed),
            *(reverse("variant", args=[slug]) for slug in CATALOGUE),
            *(page.path for page in help_pages().values()),
            *(reverse("lesson", args=[slug]) for slug in LESSONS),
        ]

    def location(self, item: str) -> str:
        return item


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    return views.sitemap(request, {"pages": PublicPages(site_address(request))})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "robots.txt", content_type="text/plain")

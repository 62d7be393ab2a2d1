"""Pages that other sites may frame. They are the same for everyone, and touch no cookie.

The embed of the page whose URL is named `x` is named `embed-x`, and takes the same arguments and
query. That is how a page finds its snippet, and how oEmbed finds the embed of a link.
"""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from csp.decorators import csp_replace
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import NoReverseMatch, Resolver404, ResolverMatch, resolve, reverse
from django.utils.html import format_html
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from accounts.sessions import View
from common.api.addresses import site_address
from common.api.errors import as_refusal
from common.refusals import NotFoundError

_PREFIX = "embed-"


class Embed(NamedTuple):
    """What an embed's view returns. Its template extends `embed/base.html`."""

    title: str
    template: str
    context: Mapping[str, Any]
    # Further fields of the oEmbed answer, such as `thumbnail_url`.
    oembed: Mapping[str, str | int] = {}


class Frame(NamedTuple):
    width: int
    height: int


@dataclass(frozen=True)
class Embeddable:
    """A page that has an embed."""

    site: str
    name: str
    route: Mapping[str, Any]
    query: str

    @classmethod
    def at(cls, site: str, match: ResolverMatch | None, query: str) -> "Embeddable":
        """From the page's own address, or its embed's."""
        assert match, "Only a request that has reached a view has an embed."
        return cls(site, (match.url_name or "").removeprefix(_PREFIX), match.kwargs, query)

    @classmethod
    def of(cls, request: HttpRequest) -> "Embeddable":
        return cls.at(site_address(request), request.resolver_match, request.GET.urlencode())

    @classmethod
    def linked(cls, request: HttpRequest, link: str) -> "Embeddable":
        """Only this site's addresses are known. Nothing is fetched."""
        site = site_address(request)
        try:
            parts = urlsplit(link)
            page = cls.at(site, resolve(parts.path), parts.query)
            if parts.netloc.lower() == urlsplit(site).netloc.lower() and page.frame:
                return page
        except (ValueError, Resolver404, NoReverseMatch):
            pass
        raise NotFoundError("page to embed")

    @property
    def link(self) -> str:
        return self._address(self.name)

    @property
    def frame(self) -> Frame:
        return self._view.frame

    @property
    def oembed_link(self) -> str:
        return self.site + reverse("oembed", query={"url": self.link, "format": "json"})

    def snippet(self, title: str, frame: Frame | None = None) -> str:
        """HTML for another site's page. It is a plain string, which our own pages escape."""
        iframe = format_html(
            '<iframe src="{}" title="{}" width="{}" height="{}" loading="lazy" '
            'style="border:0;max-width:100%"></iframe>',
            self._address(_PREFIX + self.name),
            title,
            *(frame or self.frame),
        )
        return str.__str__(iframe)

    def read(self, request: HttpRequest) -> Embed:
        """What the embed would show, or its refusal."""
        asked = copy(_as_nobody(request))
        asked.GET = QueryDict(self.query)
        return self._view.read(asked, **self.route)

    @property
    def _view(self) -> Any:
        return resolve(reverse(_PREFIX + self.name, kwargs=dict(self.route))).func

    def _address(self, name: str) -> str:
        return self.site + reverse(name, kwargs=dict(self.route), query=QueryDict(self.query))


def embedded(width: int, height: int) -> Callable[[Callable[..., Embed]], View]:
    """Makes a view that may be framed, and that takes every visitor for nobody."""

    def decorate(read: Callable[..., Embed]) -> View:
        @wraps(read)
        def view(request: HttpRequest, **route: Any) -> HttpResponse:
            try:
                embed, status = read(_as_nobody(request), **route), 200
            except Exception as error:
                # The site's own error page would be a blank in a frame.
                if not (refusal := as_refusal(error)):
                    raise
                embed = Embed("Not on show", "embed/refusal.html", {"refusal": refusal})
                status = refusal.status
            shown = {"embed_title": embed.title, "embeddable": Embeddable.of(request)}
            return render(request, embed.template, {**embed.context, **shown}, status=status)

        vars(view).update(read=read, frame=Frame(width, height))
        framable = xframe_options_exempt(csp_replace({"frame-ancestors": None})(view))
        return require_safe(cache_control(no_cache=True)(framable))

    return decorate


def _as_nobody(request: HttpRequest) -> HttpRequest:
    request.user, request.COOKIES = AnonymousUser(), {}
    # Django would replace a CSRF cookie that it cannot read.
    request.META["CSRF_COOKIE_NEEDS_UPDATE"] = False
    return request

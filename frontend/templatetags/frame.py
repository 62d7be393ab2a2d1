"""The parts of base.html that every page shares. These tags are built in."""

from functools import cache

from django.template import Context, Library
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from common.api.addresses import site_address
from frontend.navigation import Link, link_to, sections_for

register = Library()

register.filter("site_address", site_address)


@register.simple_block_tag
def captured(content: SafeString) -> SafeString:
    """Lets a block's text be used twice, as a title is in a link's preview."""
    return content


@register.simple_tag(takes_context=True)
def site_navigation(context: Context) -> str:
    """An error page may have no request, and a stored page stands in for any address."""
    request = None if context.get("for_anyone") else context.get("request")
    is_staff = bool(request and getattr(context.get("user"), "is_staff", False))
    return _drawn("parts/navigation.html", request and link_to(request.path), is_staff)


@register.simple_tag
def site_map() -> str:
    return _drawn("parts/site_map.html", None, is_staff=False)


@cache
def _drawn(template: str, current: Link | None, is_staff: bool) -> str:
    return render_to_string(template, {"sections": sections_for(is_staff), "current": current})

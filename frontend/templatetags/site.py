"""What the operator says about the site. These tags are built in, and need no request."""

from functools import lru_cache
from typing import Any

from django.conf import settings
from django.template import Library
from django.template.loader import render_to_string
from django.utils.html import format_html

from game.live import bulletin

register = Library()


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.simple_tag
def brand() -> str:
    """The name as the header shows it, with its last word set off."""
    first, _, last = settings.SITE_NAME.rpartition(" ")
    return format_html("{} <em>{}</em>", first, last) if first else last


@register.simple_tag
def site_contact() -> str:
    return settings.SITE_CONTACT


@register.simple_tag
def members_only() -> bool:
    return settings.MEMBERS_ONLY


@register.simple_tag(takes_context=True)
def site_bulletin(context: Any) -> str:
    """A page that the service worker keeps would show today's bulletin for good."""
    return _banner(bulletin.Posted() if context.get("for_anyone") else bulletin.current)


@lru_cache(maxsize=2)
def _banner(shown: bulletin.Posted) -> str:
    return render_to_string("parts/bulletin.html", shown._asdict() | {"why": bulletin.DRAINING})

"""What a page that has an embed says about it."""

from typing import Any

from django.template import Context, Library
from django.utils.html import format_html
from django.utils.safestring import SafeString

from frontend.embedding import Embeddable

register = Library()


@register.simple_tag(takes_context=True)
def oembed_link(context: Context) -> SafeString:
    """For the head."""
    address = Embeddable.of(context["request"]).oembed_link
    return format_html('<link rel="alternate" type="application/json+oembed" href="{}">', address)


@register.inclusion_tag("embed/snippet.html", takes_context=True)
def embed_snippet(context: Context, title: str) -> dict[str, Any]:
    """A dialog, which a button with `data-opens="embed"` opens."""
    return {"snippet": Embeddable.of(context["request"]).snippet(title)}

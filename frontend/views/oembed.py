"""oEmbed, by which another site turns a pasted link into an embed."""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe
from rest_framework import serializers

from common.api.errors import as_refusal
from common.api.inputs import Input
from common.refusals import RefusalError
from frontend.embedding import Embeddable, Frame

# The standard's status for what is private.
_STATUSES: dict[int, int] = {HTTPStatus.FORBIDDEN: HTTPStatus.UNAUTHORIZED}


class OembedQuery(Input):
    url = serializers.CharField(max_length=2000)
    format = serializers.CharField(default="json")
    maxwidth = serializers.IntegerField(default=None, min_value=1)
    maxheight = serializers.IntegerField(default=None, min_value=1)


@require_safe
def oembed(request: HttpRequest) -> JsonResponse:
    try:
        response = JsonResponse(_answer(request))
    except Exception as error:
        if not (refusal := as_refusal(error)):
            raise
        status = _STATUSES.get(refusal.status, refusal.status)
        response = JsonResponse({"error": refusal.to_json()}, status=status)
    response["Access-Control-Allow-Origin"] = "*"
    return response


def _answer(request: HttpRequest) -> dict[str, str | int]:
    asked = OembedQuery.read(request.GET)
    if asked["format"] != "json":
        raise RefusalError("unknown_format", "Only json is offered.", status=501)
    page = Embeddable.linked(request, asked["url"])
    embed = page.read(request)

    def fitted(width: int, height: int) -> Frame:
        return Frame(
            min(width, asked["maxwidth"] or width), min(height, asked["maxheight"] or height)
        )

    frame, more = fitted(*page.frame), dict(embed.oembed)
    # The limits hold for a thumbnail too.
    thumbnail = int(more.get("thumbnail_width", 0)), int(more.get("thumbnail_height", 0))
    if fitted(*thumbnail) != thumbnail:
        more = {name: value for name, value in more.items() if not name.startswith("thumbnail")}
    return {
        "version": "1.0",
        "type": "rich",
        "title": embed.title,
        "provider_name": settings.SITE_NAME,
        "provider_url": page.site,
        "html": page.snippet(embed.title, frame),
        "width": frame.width,
        "height": frame.height,
        **more,
    }

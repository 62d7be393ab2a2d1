"""A replay as a picture of one position, and as an animated GIF."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe
from rest_framework import serializers

from accounts.sessions import player_of
from common import server_time
from common.api.inputs import Input
from common.api.limits import Limit, spend
from common.refusals import NotFoundError
from game.play.log.ledger import Ledger
from game.play.log.playing import current_ledger
from game.reviews import picturing
from game.reviews.models import WorkStatus

# So that a ruling or a ban soon reaches browsers too.
KEPT_SECONDS = 3600
RETRY_SECONDS = 1


class PictureQuery(Input):
    seq = serializers.IntegerField(default=0, min_value=0)


@require_safe
def picture(request: HttpRequest, game_id: str) -> HttpResponse:
    seq = PictureQuery.read(request.GET)["seq"]
    ledger = _shared_ledger(request, game_id)
    if seq > ledger.seq:
        raise NotFoundError("position")
    return _file(_still(request, ledger, seq), "png", f"{game_id}-{seq}")


@require_safe
def animation(request: HttpRequest, game_id: str) -> HttpResponse:
    """Until a worker has made it, a picture of the deal stands in, and asks to be replaced."""
    ledger = _shared_ledger(request, game_id)
    made = picturing.standing_animation(ledger)
    if made and made.status == WorkStatus.DONE:
        return _file(bytes(made.gif), "gif", game_id)
    if made is None:
        spend(Limit.GIFS, request)
        picturing.request_animation(ledger, server_time.now())
    response = HttpResponse(_still(request, ledger, 0), "image/png", HTTPStatus.ACCEPTED)
    response["Retry-After"] = response["Refresh"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response


def _shared_ledger(request: HttpRequest, game_id: str) -> Ledger:
    now = server_time.now()
    ledger = current_ledger(game_id, now)
    if refusal := picturing.refusal_to_share(ledger, player_of(request), now):
        raise refusal
    return ledger


def _still(request: HttpRequest, ledger: Ledger, seq: int) -> bytes:
    if kept := picturing.kept_still(ledger, seq):
        return kept
    spend(Limit.PICTURES, request)
    return picturing.draw_still(ledger, seq)


def _file(content: bytes, kind: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(False, f"freecell-{name}.{kind}")
    response = HttpResponse(content, f"image/{kind}", headers={"Content-Disposition": disposition})
    # Private, since the guard may have let only this viewer through.
    patch_cache_control(response, private=True, max_age=KEPT_SECONDS)
    return response

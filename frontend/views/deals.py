"""Deal numbers, as people type them."""

import re
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.refusals import RefusalError
from game.engine.variants import query_of
from game.play.api.serializers import DealInput


def typed_number(text: str) -> str:
    """The digits of `617`, `#11,982` or `11 982`."""
    digits = re.sub(r"[,\s]", "", text).removeprefix("#")
    if not digits.isdecimal():
        raise RefusalError("invalid", "A deal number is a whole number, such as 617.")
    return digits


def open_deal(request: HttpRequest) -> HttpResponse:
    """Takes a form to the deal's own address."""
    names = {name: request.GET.get(name) for name in ("difficulty", "variant")}
    deal = DealInput.read(names | {"deal": typed_number(request.GET.get("deal", ""))})["deal"]
    return redirect(f"/deal/{deal.number}?{urlencode(query_of(deal.rules))}")

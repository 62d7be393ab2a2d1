"""Finding a race, waiting for one, and watching one. The pages act through the API."""

import re
from datetime import datetime
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.sessions import player_of
from common import server_time
from common.api.addresses import site_address
from common.sharing import shared
from frontend.rule_sets import label_of
from game.engine.rules import RulesJson
from game.engine.variants import DIFFICULTIES, RULE_SETS, find_rules
from game.play.terms import TERMS
from game.races.core.audience import race_for
from game.races.core.presentation import race_json
from game.races.core.watching import under_way_json
from game.races.dailies.presentation import daily_json
from game.races.dailies.schedule import ensure_dailies, utc_day
from game.races.ghosts.challenges import offer_to
from game.races.ghosts.runs import run_to_beat
from game.races.models import Room
from game.races.rooms.lobby import read_lobby
from game.races.rooms.presentation import own_rooms_json

_CHOICES = {
    "difficulties": DIFFICULTIES.values(),
    "variants": [rules for rules in RULE_SETS.values() if not rules.difficulty],
}


@require_safe
@never_cache
def races(request: HttpRequest) -> HttpResponse:
    # A code may be typed with spaces, or pasted as the room's whole link.
    typed = request.GET.get("code", "").strip()
    path = re.split("[?#]", typed)[0].rstrip("/")
    code = "".join(filter(str.isalnum, path.rpartition("/")[2])).upper()
    if room := Room.objects.filter(code=code).first():
        return redirect(room)

    now, player = server_time.now(), player_of(request)
    ratings = {rating.rules_key: rating for rating in player.ratings.all()} if player else {}
    dailies = [daily_json(race, None, now) for race in ensure_dailies(utc_day(now))]
    context = {
        **_CHOICES,
        "typed": typed,
        "own_rooms": [
            {**room, "label": _label(room["rules"])} for room in own_rooms_json(player)["rooms"]
        ],
        "quick": [(rules, ratings.get(key)) for key, rules in DIFFICULTIES.items()],
        "dailies": [daily for daily in dailies if daily["playing"]],
        "races": listed_races(now),
    }
    page = render(request, "races/races.html", context)
    return page if typed else shared(page, request)


@require_safe
@ensure_csrf_cookie
def quick_race(request: HttpRequest) -> HttpResponse:
    rules = find_rules(difficulty=request.GET.get("difficulty"))
    return render(request, "races/quick.html", {"rules": rules})


@require_safe
@never_cache
@ensure_csrf_cookie
def room(request: HttpRequest, code: str) -> HttpResponse:
    lobby = read_lobby(code, server_time.now())
    link = site_address(request) + lobby.room.get_absolute_url()
    qr_code = segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
    context = {**_CHOICES, "room": lobby.room, "link": link, "qr_code": qr_code}
    return render(request, "races/room.html", context)


@require_safe
@never_cache
def watch(request: HttpRequest, race_id: str) -> HttpResponse:
    now = server_time.now()
    race = race_for(player_of(request), race_id, now)
    shown = {**race_json(race, player_of(request), now), "now": now.isoformat()}
    return render(
        request, "races/watch.html", {"race": shown, "rules": race.rules, "terms": race.terms}
    )


@require_safe
@never_cache
@ensure_csrf_cookie
def beat(request: HttpRequest, game_id: str) -> HttpResponse:
    run, player = run_to_beat(game_id), player_of(request)
    offer = offer_to(player, run, server_time.now())
    context = {"run": run, "offer": offer, "own": run.belongs_to(player)}
    return render(request, "races/beat.html", context)


def listed_races(now: datetime) -> list[dict[str, Any]]:
    return [
        {**race, "label": _label(race["rules"]), "terms": TERMS[race["kind"]]}
        for race in under_way_json(now)["races"]
    ]


def _label(rules: RulesJson) -> str:
    return label_of(RULE_SETS[rules["key"]])

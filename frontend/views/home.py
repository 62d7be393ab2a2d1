from datetime import datetime
from typing import Any

from django.db.models import BigIntegerField, CharField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from common.prepared import Blank, PreparedQuery
from common.sharing import Recent, shared
from frontend.navigation import MAIN_SECTIONS
from frontend.rule_sets import CATALOGUE
from frontend.waiting import waiting_for
from game.engine.variants import DIFFICULTIES, MEDIUM
from game.learning.lessons.course import LESSONS
from game.play.log.clock import ms_between
from game.play.models import Game, Status
from game.races.dailies.presentation import daily_json
from game.races.dailies.schedule import DAY, ensure_dailies, midnight, utc_day
from game.races.models import Race
from leaderboards.boards import daily_board

LEADERS_SHOWN = 3
FEATURED = ("bakers-game", "eight-off", "sea-towers", "double")

_PLAYER = Blank("player", BigIntegerField())
_ATTEMPTS = PreparedQuery(
    lambda: Game.objects.filter(
        player=_PLAYER, race_id__in=[Blank(key, CharField()) for key in DIFFICULTIES]
    ).only("race_id", "status"),
    most=len(DIFFICULTIES),
)

_today = Recent()


def home(request: HttpRequest) -> HttpResponse:
    viewer, now = player_of(request), server_time.now()
    day = utc_day(now)
    dailies = _today.get(day, lambda: [_for_everyone(race, now) for race in ensure_dailies(day)])
    context = {
        "now": now,
        "day": day,
        "remaining_ms": ms_between(now, midnight(day) + DAY),
        "dailies": dailies,
        **(_for_viewer(dailies, viewer, now) if viewer else {}),
        "first_lesson": next(iter(LESSONS)),
        "sections": MAIN_SECTIONS,
        "difficulties": DIFFICULTIES.values(),
        "featured": [CATALOGUE[slug] for slug in FEATURED],
        "variant_count": len(CATALOGUE),
    }
    return shared(render(request, "site/home.html", context), request)


def _for_everyone(race: Race, now: datetime) -> dict[str, Any]:
    daily = {
        **daily_json(race, None, now),
        "rules": race.rules,
        "cells": range(race.rules.cells),
        "leaders": daily_board(race.rules, utc_day(now)).page(LEADERS_SHOWN).rows,
    }
    daily["figures"] = render_to_string("site/daily_figures.html", {"daily": daily})
    return daily | {"untried": render_to_string("site/daily.html", {"daily": daily})}


def _for_viewer(dailies: list[dict[str, Any]], viewer: User, now: datetime) -> dict[str, Any]:
    races = {daily["difficulty"]: daily["race"] for daily in dailies}
    waiting = waiting_for(viewer, now, set(races.values()))
    if waiting is None:
        return {}
    attempts = {game.race_id: game for game in _ATTEMPTS.all(player=viewer.pk, **races)}

    def with_attempt(daily: dict[str, Any]) -> dict[str, Any]:
        game = attempts.get(daily["race"])
        has_won = game and game.status == Status.WON
        me = has_won and daily_board(daily["rules"], utc_day(now)).row_of(viewer)
        return daily | {"game": game, "me": me}

    own = list(map(with_attempt, dailies))
    untried = [daily["rules"] for daily in own if not daily["game"]]
    next_daily = MEDIUM if MEDIUM in untried else next(iter(untried), None)
    return {"dailies": own, "waiting": waiting, "next_daily": next_daily}

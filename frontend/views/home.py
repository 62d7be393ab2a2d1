from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from frontend.lookups import open_games
from frontend.rule_sets import CATALOGUE
from game.engine.variants import DIFFICULTIES
from game.play.log.clock import ms_between
from game.races.dailies.presentation import DailyJson, today_json
from game.races.dailies.schedule import utc_day
from leaderboards.boards import daily_board

LEADERS_SHOWN = 3
OPEN_GAMES_SHOWN = 4
FEATURED = ("bakers-game", "eight-off", "sea-towers", "double")


def home(request: HttpRequest) -> HttpResponse:
    viewer, now = player_of(request), server_time.now()
    today = today_json(viewer, now)
    shown = [daily["race"] for daily in today["dailies"]]
    others = open_games(viewer, now).exclude(race_id__in=shown)[:OPEN_GAMES_SHOWN] if viewer else []
    context = {
        "day": utc_day(now),
        "remaining_ms": ms_between(now, datetime.fromisoformat(today["next_at"])),
        "dailies": [_with_leaders(daily, viewer, now) for daily in today["dailies"]],
        "open_games": others,
        "difficulties": DIFFICULTIES.values(),
        "featured": [CATALOGUE[slug] for slug in FEATURED],
        "variant_count": len(CATALOGUE),
    }
    return render(request, "site/home.html", context)


def _with_leaders(daily: DailyJson, viewer: User | None, now: datetime) -> dict[str, Any]:
    rules = DIFFICULTIES[daily["difficulty"]]
    board = daily_board(rules, utc_day(now))
    return {
        **daily,
        "rules": rules,
        "cells": range(rules.cells),
        "leaders": board.page(LEADERS_SHOWN).rows,
        "me": board.row_of(viewer),
    }

"""The pages of the tour and of win streaks."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.sessions import player_of
from common.sharing import shared
from game.engine.variants import MEDIUM, RULE_SETS
from game.learning.streak.climbing import WINS_PER_GRADE
from game.learning.streak.presentation import win_streak_json
from game.play.api.serializers import RulesInput
from leaderboards.boards import StreakOrder, win_streak_board

LEADERS_SHOWN = 5


@require_safe
def tour(request: HttpRequest) -> HttpResponse:
    """Its script asks for the map. The service worker's copy serves every player and rule set."""
    is_stored = "stored" in request.GET
    rules = MEDIUM if is_stored else RulesInput.read(request.GET)["rules"]
    context = {
        "for_anyone": is_stored,
        "rules": rules,
        "rules_key": None if is_stored else rules.key,
        "rule_sets": {key: each.to_json() for key, each in RULE_SETS.items()},
    }
    return shared(render(request, "tour/tour.html", context), request)


@require_safe
def win_streak(request: HttpRequest) -> HttpResponse:
    rules = RulesInput.read(request.GET)["rules"]
    context: dict[str, Any] = {
        "rules": rules,
        "ladder": win_streak_json(player_of(request), rules),
        "wins_per_grade": WINS_PER_GRADE,
        "leaders": {
            order.value: win_streak_board(rules, order).page(LEADERS_SHOWN).rows
            for order in StreakOrder
        },
    }
    return shared(render(request, "tour/win_streak.html", context), request)

"""The table. Every address gets the same page, whose script opens the game that it names."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.sessions import player_of
from common.sharing import shared
from game.engine.variants import DIFFICULTIES, RULE_SETS, VARIANTS
from game.play.api.presentation import terms_json
from game.play.models import Game
from game.play.terms import TERMS
from game.solver import GRADES
from leaderboards.bests import bests_of


@require_safe
@ensure_csrf_cookie
def table(request: HttpRequest, **_: str) -> HttpResponse:
    player = player_of(request)
    bests = bests_of(player) if player else {}
    return render(request, "table/table.html", _context() | {"bests": bests})


@require_safe
def offline_table(request: HttpRequest) -> HttpResponse:
    """The service worker's copy outlives any session, so it must not say who is there."""
    if "stored" not in request.GET:
        return table(request)
    return shared(
        render(request, "table/table.html", _context() | {"for_anyone": True, "bests": None}),
        request,
    )


@cache
def _context() -> dict[str, Any]:
    return {
        "difficulties": DIFFICULTIES,
        "choices": RULE_SETS.values(),
        "grades": GRADES,
        "terms": {key: terms_json(terms) for key, terms in TERMS.items()},
        "rule_sets": {name: rules.to_json() for name, rules in (RULE_SETS | VARIANTS).items()},
    }


def game(request: HttpRequest, game_id: str) -> HttpResponse:
    get_object_or_404(Game.objects.only("pk"), pk=game_id)
    return table(request)

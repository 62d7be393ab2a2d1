from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.finding import find_player
from accounts.sessions import player_of
from common import server_time
from frontend.charts import RATING_STEPS, TIME_STEPS_MS, line_chart
from frontend.templatetags.figures import clock
from game.engine.rules import Rules
from game.engine.variants import RULE_SETS
from game.play.api.serializers import RulesInput
from leaderboards.history import HISTORY_ORDER, games_shown, history_row
from leaderboards.profiles import ProfileJson, profile_json, progress_json

GAMES_PER_PAGE = 15


def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, viewer, now = find_player(name), player_of(request), server_time.now()
    if name.lower() != player.username.lower():
        return redirect(reverse("profile", args=[player.username], query=request.GET))
    summary = profile_json(player, now)
    charted = _charted_rules(request, summary)
    progress = progress_json(player, charted.key)
    games = Paginator(games_shown(player, viewer).order_by(*HISTORY_ORDER), GAMES_PER_PAGE)
    page = games.get_page(request.GET.get("page"))
    records = [(RULE_SETS[record["rules"]], record) for record in summary["records"]]
    context: dict[str, Any] = {
        "player": player,
        "own": viewer == player,
        "profile": summary,
        "wins": sum(record["won"] for record in summary["records"]),
        "difficulties": [(rules, record) for rules, record in records if rules.difficulty],
        "variants": [(rules, record) for rules, record in records if not rules.difficulty],
        "charted": charted,
        "time_chart": line_chart(progress["times_ms"], TIME_STEPS_MS, clock),
        "rating_chart": line_chart(progress["ratings"], RATING_STEPS, str),
        "page": page,
        "games": [(game, history_row(game, viewer, now)) for game in page],
    }
    return render(request, "players/profile.html", context)


def _charted_rules(request: HttpRequest, summary: ProfileJson) -> Rules:
    if "difficulty" in request.GET or "variant" in request.GET:
        return RulesInput.read(request.GET)["rules"]
    return RULE_SETS[max(summary["records"], key=lambda record: record["played"])["rules"]]

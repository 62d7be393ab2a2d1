from collections import Counter
from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.finding import find_player
from accounts.models import User
from accounts.sessions import player_of
from accounts.spelling import name_key
from common import server_time
from frontend.charts import RATING_STEPS, grade_chart, line_chart, par_chart, time_chart
from frontend.honour_links import rank_link, trophy_link
from frontend.rule_sets import label_of
from game.engine.rules import Rules
from game.engine.variants import MEDIUM, RULE_SETS, query_of
from game.play.api.serializers import RulesInput
from game.play.terms import Mode
from leaderboards.history import HISTORY_ORDERS, HistoryQuery, games_shown, history_rows
from leaderboards.honours import HonoursJson, HonoursQuery, honours_json
from leaderboards.profiles import ProfileJson, profile_json
from leaderboards.progress import progress_json

GAMES_PER_PAGE = 15
TROPHIES_SHOWN = 8
# Each has its name, and its choices' labels by value.
HISTORY_FILTERS = {
    "game": ("Game", {"": "Any game"} | {key: label_of(each) for key, each in RULE_SETS.items()}),
    "mode": ("Mode", {"": "Any mode"} | {mode.value: mode.label for mode in Mode}),
    "status": ("Result", {"": "Any result", "won": "Won", "lost": "Lost"}),
    "order": ("Order", {"": "Newest", "oldest": "Oldest", "time": "Fastest", "moves": "Shortest"}),
}


def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, viewer, now = find_player(name), player_of(request), server_time.now()
    if name_key(name) != name_key(player.username):
        return redirect(reverse("profile", args=[player.username], query=request.GET))
    summary = profile_json(player, now)
    charted = _charted_rules(request, summary)
    progress = progress_json(player, charted.key, now)
    history = _history_query(request)
    shown = games_shown(player, viewer, history).order_by(*HISTORY_ORDERS[history["order"]])
    page = Paginator(shown, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    won = [record["rules"] for record in summary["records"] if record["won"]]
    until = HonoursQuery.read(request.GET)["until"]
    honours = honours_json(player, won, until, now)
    records = [(RULE_SETS[record["rules"]], record) for record in summary["records"]]
    context: dict[str, Any] = {
        "player": player,
        "own": viewer == player,
        "profile": summary,
        "wins": sum(record["won"] for record in summary["records"]),
        "difficulties": [(rules, record) for rules, record in records if rules.difficulty],
        "variants": [(rules, record) for rules, record in records if not rules.difficulty],
        "charted": charted,
        "time_chart": time_chart(progress["times_ms"]),
        "best_time_chart": time_chart(progress["best_times_ms"], by_date=True),
        "best_average_chart": time_chart(progress["best_averages_ms"], by_date=True),
        "ranks": [rank | rank_link(rank, player) for rank in honours["ranks"]],
        "cabinet": _cabinet(player, honours, in_full=until is not None),
        "history_filters": [
            (name, *each, request.GET.get(name)) for name, each in HISTORY_FILTERS.items()
        ],
        "is_filtered": any(request.GET.get(name) for name in HISTORY_FILTERS),
        "rating_chart": line_chart(progress["ratings"], RATING_STEPS),
        "grade_chart": grade_chart(progress["grades"]),
        "par_chart": par_chart(progress["moves_over_par"]),
        "puzzle_chart": line_chart(progress["puzzle_ratings"], RATING_STEPS),
        "page": page,
        "games": list(zip(page, history_rows(list(page), viewer, now), strict=True)),
    }
    return render(request, "players/profile.html", context)


def _cabinet(player: User, honours: HonoursJson, in_full: bool) -> dict[str, Any]:
    trophies = honours["trophies"]
    shown = trophies if in_full else trophies[:TROPHIES_SHOWN]
    return {
        "trophies": [each | trophy_link(each, player) for each in shown],
        "medals": sorted(Counter(trophy["place"] for trophy in trophies).items()),
        "has_more": len(shown) < len(trophies),
        "in_full": in_full,
        "until": date.fromisoformat(honours["until"]),
        "earlier": honours["earlier"],
    }


def _history_query(request: HttpRequest) -> dict[str, Any]:
    """`difficulty` and `variant` choose the charts, so the list has `game` for them."""
    given = {name: request.GET[name] for name in HISTORY_FILTERS if request.GET.get(name)}
    if key := given.pop("game", None):
        given |= query_of(RULE_SETS[key]) if key in RULE_SETS else {"variant": key}
    return HistoryQuery.read(given)


def _charted_rules(request: HttpRequest, summary: ProfileJson) -> Rules:
    if "difficulty" in request.GET or "variant" in request.GET:
        return RulesInput.read(request.GET)["rules"]
    most_played = max(summary["records"], key=lambda record: record["played"])
    # Practice makes no record, and is Medium unless the player chooses.
    return RULE_SETS[most_played["rules"]] if most_played["played"] else MEDIUM

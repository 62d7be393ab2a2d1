"""Finding a race, waiting for one, and watching one. The pages act through the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.sessions import player_of
from frontend.rule_sets import label_of
from frontend.views.refusals import explaining_refusals
from game.engine.variants import DIFFICULTIES, RULE_SETS, find_rules
from game.races.dailies import ensure_dailies, utc_day
from game.races.ghosts import is_todays_daily, run_to_beat
from game.races.lobby import read_lobby
from game.races.models import Room
from game.races.presentation import daily_json, race_json
from game.races.running import current_race
from game.races.watching import under_way_json

_CHOICES = {
    "difficulties": DIFFICULTIES.values(),
    "variants": [rules for rules in RULE_SETS.values() if not rules.difficulty],
}


@require_safe
@never_cache
@ensure_csrf_cookie
@explaining_refusals
def races(request: HttpRequest) -> HttpResponse:
    # A code may be typed with spaces, or pasted as the room's whole link.
    typed = request.GET.get("code", "").strip().rstrip("/")
    code = "".join(filter(str.isalnum, typed.rpartition("/")[2])).upper()
    if room := Room.objects.filter(code=code).first():
        return redirect(room)

    now, player = timezone.now(), player_of(request)
    ratings = {rating.rules_key: rating for rating in player.ratings.all()} if player else {}
    dailies = [daily_json(race, None, now) for race in ensure_dailies(utc_day(now))]
    context = {
        **_CHOICES,
        "typed": typed,
        "quick": [(rules, ratings.get(key)) for key, rules in DIFFICULTIES.items()],
        "dailies": [daily for daily in dailies if daily["playing"]],
        "races": [
            {**race, "label": label_of(RULE_SETS[race["rules"]["key"]])}
            for race in under_way_json(now)["races"]
        ],
    }
    return render(request, "races/races.html", context)


@require_safe
@ensure_csrf_cookie
@explaining_refusals
def quick_race(request: HttpRequest) -> HttpResponse:
    rules = find_rules(difficulty=request.GET.get("difficulty"))
    return render(request, "races/quick.html", {"rules": rules})


@require_safe
@ensure_csrf_cookie
@explaining_refusals
def room(request: HttpRequest, code: str) -> HttpResponse:
    lobby = read_lobby(code, timezone.now())
    return render(request, "races/room.html", {**_CHOICES, "room": lobby.room})


@require_safe
@never_cache
@explaining_refusals
def watch(request: HttpRequest, race_id: str) -> HttpResponse:
    now = timezone.now()
    race = current_race(race_id, now)
    shown = {**race_json(race, player_of(request), now), "now": now.isoformat()}
    return render(request, "races/watch.html", {"race": shown, "rules": race.rules})


@require_safe
@ensure_csrf_cookie
@explaining_refusals
def beat(request: HttpRequest, game_id: str) -> HttpResponse:
    run, player = run_to_beat(game_id), player_of(request)
    has_won_it = player and player.games.filter(deal=run.deal, stars__isnull=False).exists()
    is_attempt = is_todays_daily(run.deal, timezone.now()) and not has_won_it
    return render(request, "races/beat.html", {"run": run, "is_attempt": is_attempt})

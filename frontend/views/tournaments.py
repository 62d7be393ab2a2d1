"""Finding, making and following tournaments and challenges. The pages act through the API."""

from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.finding import find_player
from accounts.sessions import player_of
from common import server_time
from common.api.addresses import site_address
from common.refusals import NotFoundError, RefusalError
from frontend.tournament_lists import challenge_rows, listed_rows
from game.engine.variants import DIFFICULTIES, RULE_SETS
from game.social.clubs.roles import club_for, require_role
from game.social.models import Role
from game.solver import GRADES
from game.tournaments.api.presentation import outline_json
from game.tournaments.api.season_views import table_json
from game.tournaments.audience import is_admin, listed_for, may_manage, tournament_for
from game.tournaments.challenges import head_to_head
from game.tournaments.listing import in_phase, of_club, page_of, with_programme
from game.tournaments.models import MOST_DEALS, TournamentKind, TournamentPhase
from game.tournaments.programme import on_offer
from game.tournaments.replays import leading_runs
from game.tournaments.seasons import season_for

FINISHED_SHOWN = 6
# The same for a private club's as for one that never was.
_NO_WAY_IN = (
    "There is no such tournament, or it belongs to a private club. "
    "If you are a member, sign in. If not, ask for the club's invitation link."
)
_MINUTES = (10, 20, 30, 45, 60, 120, 240, 480, *(days * 1440 for days in (1, 2, 3, 5, 7, 14)))
_CHOICES = {
    "difficulties": DIFFICULTIES.values(),
    "variants": [rules for rules in RULE_SETS.values() if not rules.difficulty],
    "most_deals": MOST_DEALS,
    "grades": GRADES,
}


@require_safe
@never_cache
@ensure_csrf_cookie
def hub(request: HttpRequest) -> HttpResponse:
    viewer, now = player_of(request), server_time.now()
    listed = listed_for(viewer)
    page = with_programme(request, page_of(request, listed, None, now), None, now)
    rows = listed_rows(page["results"], viewer, now)
    current = [event for event in on_offer(now) if event.phase(now) is TournamentPhase.RUNNING]
    running = [row for row in rows if row["phase"] == TournamentPhase.RUNNING]
    finished = in_phase(listed, TournamentPhase.FINISHED, now)[:FINISHED_SHOWN]
    context = {
        "featured": listed_rows(current, viewer, now),
        "running": [row for row in running if row["kind"] == TournamentKind.ORGANISED],
        "upcoming": [row for row in rows if row["phase"] == TournamentPhase.UPCOMING],
        "more": page["next"],
        "finished": listed_rows(list(finished), viewer, now),
        "challenges": challenge_rows(viewer, now),
        "now": now,
    }
    return render(request, "tournaments/hub.html", context)


@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    viewer, now, slug = player_of(request), server_time.now(), request.GET.get("club")
    club = club_for(viewer, slug) if slug and slug.isalnum() else None
    page = page_of(
        request, of_club(club) if club else listed_for(viewer), TournamentPhase.FINISHED, now
    )
    context = {"rows": listed_rows(page["results"], viewer, now), "more": page["next"]}
    return render(request, "tournaments/archive.html", context | {"club": club, "now": now})


@require_safe
@ensure_csrf_cookie
def new_tournament(request: HttpRequest, slug: str = "") -> HttpResponse:
    club = club_for(player_of(request), slug) if slug else None
    if club:
        require_role(club, player_of(request), Role.ADMIN)
    context = {"club": club, "lengths": _MINUTES, "minutes": 60, "now": server_time.now()}
    return render(request, "tournaments/form.html", _CHOICES | context)


@require_safe
@never_cache
@ensure_csrf_cookie
def edit(request: HttpRequest, tournament_id: str) -> HttpResponse:
    viewer, now = player_of(request), server_time.now()
    event = tournament_for(viewer, tournament_id, now)
    if not may_manage(event, viewer) or event.phase(now) is not TournamentPhase.UPCOMING:
        return redirect(event)
    context = {
        "event": event,
        "club": event.club,
        "local_start": f"{event.local_start:%Y-%m-%dT%H:%M}",
        "lengths": sorted({*_MINUTES, event.minutes}),
        "minutes": event.minutes,
        "now": now,
    }
    return render(request, "tournaments/form.html", _CHOICES | context)


@require_safe
@ensure_csrf_cookie
def new_challenge(request: HttpRequest) -> HttpResponse:
    name, now = request.GET.get("player"), server_time.now()
    rival = find_player(name) if name else None
    record = head_to_head(player_of(request), rival, now) if rival else None
    context = {"rival": rival, "record": record, "now": now}
    return render(request, "tournaments/challenge_form.html", _CHOICES | context)


@require_safe
@never_cache
@ensure_csrf_cookie
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return render(request, "tournaments/page.html", _about(request, tournament_id))


@require_safe
@never_cache
def screen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    context = _about(request, tournament_id)
    qr_code = segno.make_qr(context["link"]).svg_data_uri(light="white", omitsize=True)
    return render(request, "tournaments/screen.html", context | {"qr_code": qr_code})


@require_safe
def deal_replays(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    viewer, now = player_of(request), server_time.now()
    event = tournament_for(viewer, tournament_id, now)
    context = {
        "event": event,
        "number": number,
        "numbers": range(1, event.deals + 1),
        "replays": leading_runs(event, number, viewer, now),
    }
    return render(request, "tournaments/replays.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
def season(request: HttpRequest, slug: str, season_id: str) -> HttpResponse:
    viewer, now = player_of(request), server_time.now()
    found = season_for(viewer, slug, season_id)
    context = {
        "club": found.club,
        "season": found,
        "seasons": found.club.seasons.order_by("-first_day", "pk"),
        "table": table_json(found, viewer, now),
        "is_admin": is_admin(found.club, viewer),
        "now": now,
    }
    return render(request, "tournaments/season.html", context)


def _about(request: HttpRequest, tournament_id: str) -> dict[str, Any]:
    viewer, now = player_of(request), server_time.now()
    try:
        event = tournament_for(viewer, tournament_id, now)
    except NotFoundError:
        raise RefusalError("not_found", _NO_WAY_IN, status=404) from None
    return {
        "event": event,
        "shown": outline_json(event, viewer, now),
        "link": site_address(request) + event.get_absolute_url(),
        "numbers": range(1, event.deals + 1),
        "now": now,
    }

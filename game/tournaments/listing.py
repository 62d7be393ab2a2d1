"""The lists of tournaments: those that are stored, and among them the programme's."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from rest_framework.request import Request

from common.api.pagination import Cursors, Page, PageQuery, key_of, next_address, paginate
from game.social.models import Club
from game.tournaments.audience import tournaments
from game.tournaments.models import Round, Tournament, TournamentPhase
from game.tournaments.programme import on_offer

SOONEST_FIRST = ("starts_at", "id")
LATEST_FIRST = ("-ends_at", "-id")


def of_club(club: Club) -> QuerySet[Tournament]:
    return tournaments().filter(club=club, called_off="")


def in_phase(found: QuerySet[Tournament], phase: str | None, now: datetime) -> QuerySet[Tournament]:
    """With no phase, all but the finished. Of those, one that nobody played is left out."""
    if phase == TournamentPhase.FINISHED:
        played = Exists(Round.objects.filter(tournament=OuterRef("pk")))
        return found.filter(played, ends_at__lte=now).order_by(*LATEST_FIRST)
    if phase:
        begun = Q(starts_at__lte=now)
        found = found.filter(begun if phase == TournamentPhase.RUNNING else ~begun)
    return found.filter(ends_at__gt=now).order_by(*SOONEST_FIRST)


def page_of(
    request: HttpRequest | Request, found: QuerySet[Tournament], phase: str | None, now: datetime
) -> Page[Tournament]:
    order = LATEST_FIRST if phase == TournamentPhase.FINISHED else SOONEST_FIRST
    return paginate(request, in_phase(found, phase, now), order, lambda tournament: tournament)


def with_programme(
    request: HttpRequest | Request, page: Page[Tournament], phase: str | None, now: datetime
) -> Page[Tournament]:
    """Adds the events that nobody has joined yet, each on the page where it belongs."""
    query, cursors = PageQuery.read(request.GET), Cursors(Tournament, SOONEST_FIRST)
    events = [event for event in on_offer(now) if phase in (None, event.phase(now))]
    if events and query["cursor"]:
        starts_at, pk = cursors.read(query["cursor"])
        events = [each for each in events if _key(each) > [datetime.fromisoformat(starts_at), pk]]
    if not events:
        return page
    stored = Tournament.objects.filter(pk__in=[event.pk for event in events])
    taken = set(stored.values_list("pk", flat=True))
    merged = sorted([*page["results"], *(e for e in events if e.pk not in taken)], key=_key)
    shown = merged[: query["limit"]]
    has_more = page["next"] or len(merged) > len(shown)
    cursor = cursors.write(_key(shown[-1])) if has_more else None
    return {"results": shown, "next": next_address(request, cursor)}


def _key(tournament: Tournament) -> list[object]:
    return key_of(tournament, SOONEST_FIRST)

from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.exceptions import ValidationError

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from common.api.errors import invalid_input
from common.refusals import RefusalError
from common.sharing import shared
from frontend.board_tabs import TABS, Selection
from frontend.views.deals import typed_number
from game.play.api.serializers import RulesInput
from game.play.deals.guard import guard_on
from game.races.dailies.schedule import DAY, dailies_of, midnight, utc_day
from game.races.models import Kind, Race

Context = dict[str, Any]


def leaderboards(request: HttpRequest) -> HttpResponse:
    given = {name: text.strip() for name, text in request.GET.dict().items() if text.strip()}
    rules = RulesInput.read(given)["rules"]
    tab = TABS.get(given.get("board", "daily" if rules.difficulty else "global"))
    if tab is None:
        raise RefusalError("unknown_board", f"Choose a board from {', '.join(TABS)}.")

    selection = Selection(tab, rules, given)
    context: Context = {"selection": selection, "rules": rules}
    status = 200
    try:
        context |= _board(selection, player_of(request), server_time.now())
    except (RefusalError, ValidationError) as error:
        # Shown under the filters, where it can be put right.
        refusal = invalid_input(error) if isinstance(error, ValidationError) else error
        context["refusal"], status = refusal, refusal.status
    page = render(request, f"leaderboards/{tab.key}.html", context, status=status)
    # Only the guard decides who is told of a deal.
    return page if tab.key == "deal" or context.get("deal") else shared(page, request)


def _board(selection: Selection, viewer: User | None, now: datetime) -> Context:
    given, tab = dict(selection.given), selection.tab
    if tab.key == "deal":
        if "deal" not in given:
            return {}
        given["deal"] = typed_number(given["deal"])
    query = tab.query.read(given)
    board = tab.query.board(query, viewer, now)
    rows, cursor = board.page(query["limit"], query["cursor"])
    me = board.row_of(viewer)
    context = {
        "query": query,
        "rows": rows,
        "me": me,
        # The first is the same for everyone.
        "row_groups": {"page-rows": rows, "own-row": [me] if me else []},
        "next_url": cursor and selection.url(cursor=cursor),
    }
    return context | (_day(selection, query, viewer, now) if tab.key == "daily" else {})


def _day(selection: Selection, query: Context, viewer: User | None, now: datetime) -> Context:
    today = utc_day(now)
    day = query["date"] or today
    race = dailies_of(day).filter(rules_key=selection.rules.key).first()
    has_earlier = Race.objects.filter(kind=Kind.DAILY, starts_at__lt=midnight(day)).exists()
    return {
        "day": day,
        "today": today,
        "was_held": race is not None and day <= today,
        "deal": race.deal.number if race and not guard_on(race.deal, viewer, now) else None,
        "earlier_url": selection.url(date=str(day - DAY)) if has_earlier else None,
        "later_url": selection.url(date=str(day + DAY)) if day < today else None,
    }

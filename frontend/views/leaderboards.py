from datetime import date, datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.exceptions import ValidationError

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from common.api.errors import invalid_input
from common.refusals import RefusalError
from common.sharing import Recent, shared
from frontend.board_tabs import TABS, Selection
from frontend.templatetags.fixed import Rows
from frontend.views.deals import typed_number
from game.play.api.serializers import RulesInput
from game.play.deals.guard import guard_on
from game.races.dailies.schedule import DAY, find_daily, midnight, utc_day
from game.races.models import Kind, Race

Context = dict[str, Any]

_recent = Recent()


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
    today = utc_day(now)

    def for_everyone() -> Context:
        rows, cursor = board.page(query["limit"], query["cursor"])
        page = {"rows": Rows(rows), "next_url": cursor and selection.url(cursor=cursor)}
        return page | (_day(selection, query["date"], today) if tab.key == "daily" else {})

    context = _recent.get((today, *selection.given.items()), for_everyone)
    rows, race, me = context["rows"], context.get("race"), board.row_of(viewer)
    # The middle one is the same for everyone.
    groups = {"own-above": Rows(), "page-rows": rows, "own-below": Rows()}
    if me:
        groups["own-above" if rows and me["rank"] < rows[0]["rank"] else "own-below"].append(me)
    deal = race.deal.number if race and not guard_on(race.deal, viewer, now) else None
    is_listed = me and any(row["username"] == me["username"] for row in rows)
    own = {"me": me, "is_listed": is_listed, "row_groups": groups, "deal": deal}
    return context | own | {"query": query}


def _day(selection: Selection, asked: date | None, today: date) -> Context:
    day = asked or today
    race = find_daily(day, selection.rules)
    has_earlier = Race.objects.filter(kind=Kind.DAILY, starts_at__lt=midnight(day)).exists()
    return {
        "day": day,
        "today": today,
        "race": race,
        "was_held": race is not None and day <= today,
        "earlier_url": selection.url(date=str(day - DAY)) if has_earlier else None,
        "later_url": selection.url(date=str(day + DAY)) if day < today else None,
    }

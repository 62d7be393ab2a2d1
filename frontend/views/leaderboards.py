from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.exceptions import ValidationError

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from common.api.errors import invalid_input
from common.refusals import RefusalError
from common.sharing import Recent, shared
from frontend.board_periods import champions, period_context
from frontend.board_tabs import PERIOD, TABS, Selection
from frontend.embedding import Embed, embedded
from frontend.templatetags.fixed import Rows
from frontend.views.deals import typed_number
from game.play.api.serializers import RulesInput
from game.play.deals.guard import guard_on
from game.play.models import Deal, Game
from game.races.dailies.schedule import find_daily, utc_day
from game.social.clubs.roles import clubs_of
from leaderboards.board_names import Period
from leaderboards.popular import popular_deals
from leaderboards.queries import Query, RowsQuery
from leaderboards.ranking import Ranking, Row
from leaderboards.runs import add_runs

Context = dict[str, Any]

DEALS_SUGGESTED = 12
ROWS_EMBEDDED = 10

_recent = Recent()
_slow_to_change = Recent(times_as_long=10)


def leaderboards(request: HttpRequest) -> HttpResponse:
    viewer = player_of(request)
    context = _context(_given(request), viewer)
    selection, status = context["selection"], getattr(context.get("refusal"), "status", 200)
    context["circles"] = selection.circles(viewer and clubs_of(viewer).order_by(Lower("name")))
    context["circle"] = next((link.label for link in context["circles"] if link.current), None)
    page = render(request, f"leaderboards/{selection.tab.key}.html", context, status=status)
    # Only the guard decides who is told of a deal, and only a club who is told of its members.
    is_own = selection.tab.key == "deal" or context.get("deal") or context.get("groups")
    return page if is_own else shared(page, request)


@embedded(width=560, height=640)
def embedded_leaderboard(request: HttpRequest) -> Embed:
    context = _context({"limit": str(ROWS_EMBEDDED)} | _given(request), None)
    if "refusal" in context:
        raise context["refusal"]
    selection = context["selection"]
    template = f"leaderboards/{selection.tab.key}.html"
    return Embed(selection.title, template, context | {"frame": "embed/leaderboard.html"})


def _given(request: HttpRequest) -> dict[str, str]:
    return {name: text.strip() for name, text in request.GET.dict().items() if text.strip()}


def _context(given: dict[str, str], viewer: User | None) -> Context:
    """A refusal is shown under the filters, where it can be put right."""
    rules = RulesInput.read(given)["rules"]
    tab = TABS.get(given.get("board", next(iter(TABS))))
    if tab is None:
        raise RefusalError("unknown_board", f"Choose a board from {', '.join(TABS)}.")
    if PERIOD in tab.filters and "date" in given:
        given.setdefault(PERIOD.name, Period.DAY)
    selection, now = Selection(tab, rules, given), server_time.now()
    context: Context = {"selection": selection, "rules": rules}
    try:
        if "deal" in given:
            given["deal"] = typed_number(given["deal"])
        elif tab.key == "deal":
            return context | {"suggested": _suggestions(selection, now)}
        return context | _board(selection, viewer, now)
    except (RefusalError, ValidationError) as error:
        refusal = invalid_input(error) if isinstance(error, ValidationError) else error
        return context | {"refusal": refusal}


def _board(selection: Selection, viewer: User | None, now: datetime) -> Context:
    query = selection.tab.query.read(selection.given) | RowsQuery.read(selection.given)
    board = selection.tab.query.ranking(query, viewer, now)
    # One address means other players for each viewer who asks for those they follow.
    among = tuple(group.key for group in board.groups)
    key = utc_day(now), selection.tab.key, among, *selection.given.items()
    context = _recent.get(key, lambda: _for_everyone(selection, query, board, now))
    span = selection.tab.query.span(query, now)
    past = _slow_to_change.get(
        (span, selection.url(), among), lambda: champions(selection, span, board.groups, now)
    )

    rows, race, me = context["rows"], context["race"], board.row_of(viewer, context["rows"])
    # The middle one is the same for everyone.
    groups = {"own-above": Rows(), "page-rows": rows, "own-below": Rows()}
    is_listed = me in rows
    if me and not is_listed:
        add_runs([me], viewer, now)
    if me:
        groups["own-above" if rows and me["rank"] < rows[0]["rank"] else "own-below"].append(me)
    return context | {
        "query": query,
        "groups": board.groups,
        "is_embeddable": all(group.is_public for group in board.groups),
        "champions": past,
        "me": me,
        "is_listed": is_listed,
        "row_groups": groups,
        "deal": race.deal.number if race and not guard_on(race.deal, viewer, now) else None,
        "opened": [
            deal.pk for deal in context["guarded"] if me and not guard_on(deal, viewer, now)
        ],
    }


def _for_everyone(
    selection: Selection, query: Query, board: Ranking[Any], now: datetime
) -> Context:
    span, notice = selection.tab.query.span(query, now), ""
    try:
        rows, next_cursor, previous_cursor = RowsQuery.page(query, board)
    except RefusalError as refusal:
        if not query["around"]:
            raise
        (rows, next_cursor, previous_cursor), notice = board.page(query["limit"]), refusal.message
    return {
        "rows": Rows(rows),
        "guarded": _mark_guarded(rows, add_runs(rows, None, now).values()),
        "total": board.total(*rows),
        "notice": notice,
        "next_url": next_cursor and selection.url(cursor=next_cursor),
        "previous_url": previous_cursor and selection.url(cursor=previous_cursor),
        "period": period_context(selection, span, now),
        "race": find_daily(span.day, selection.rules) if selection.tab.key == "daily" else None,
        # The board has asked the guard.
        "stored_deal": "deal" in query
        and Deal.objects.filter(rules_key=selection.rules.key, number=query["deal"]).first(),
    }


def _mark_guarded(rows: list[Row], closed: Iterable[Game]) -> set[Deal]:
    """Names each row's guarded deal, so that the page can open it to a viewer who has won it."""
    deals = {game.pk: game.deal for game in closed if not game.private}
    for row in rows:
        if deal := deals.get(row.get("game", "")):
            row["guarded_deal"] = deal.pk
    return set(deals.values())


def _suggestions(selection: Selection, now: datetime) -> list[Context]:
    deals = popular_deals(selection.rules, now, DEALS_SUGGESTED)
    return [
        {"number": number, "winners": winners, "url": selection.url(deal=str(number))}
        for number, winners in deals
    ]

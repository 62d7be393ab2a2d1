"""The page to watch from, and the records' histories."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common import server_time
from common.sharing import Recent, shared
from frontend.programme import best_games, is_open_to_all, last_dailies
from frontend.templatetags.fixed import Rows
from frontend.views.races import listed_races
from game.play.api.serializers import RulesInput
from leaderboards.records import Figure, Record, newest_records, record_history

MOST_RECORDS = 6
MOST_RACES = 8

_recent = Recent()


@require_safe
@never_cache
def watch(request: HttpRequest) -> HttpResponse:
    now = server_time.now()
    context = _recent.get("programme", lambda: _programme(now))
    return shared(render(request, "watch/watch.html", context), request)


@require_safe
@never_cache
def records(request: HttpRequest) -> HttpResponse:
    now, rules = server_time.now(), RulesInput.read(request.GET)["rules"]

    def histories() -> list[tuple[Figure, Rows]]:
        return [(figure, _rows(record_history(rules.key, figure), now)) for figure in Figure]

    context = {"rules": rules, "histories": _recent.get(rules, histories)}
    return shared(render(request, "watch/records.html", context), request)


def _programme(now: datetime) -> dict[str, Any]:
    return {
        "races": listed_races(now)[:MOST_RACES],
        "games": Rows(best_games(now)),
        "dailies": last_dailies(now),
        "records": _rows(newest_records(MOST_RECORDS), now),
    }


def _rows(records: list[Record], now: datetime) -> Rows:
    return Rows((record, is_open_to_all(record.win.game, now)) for record in records)

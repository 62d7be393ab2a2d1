"""The pages that explain the games."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.sessions import player_of
from common import server_time
from common.sharing import shared
from frontend.rule_sets import CATALOGUE, families
from game.engine.cards import KING
from game.engine.deals import FIRST_DEAL, deal_board
from game.engine.scoring import MAX_HINTS
from game.engine.variants import DIFFICULTIES, EASY, MEDIUM
from game.races.dailies.schedule import utc_day
from game.solver import GRADES
from leaderboards.boards import global_board

LEADERS_SHOWN = 5
SPARE_COLUMNS = range(4)


def variants(request: HttpRequest) -> HttpResponse:
    context = {"families": families(), "count": len(CATALOGUE)}
    return shared(render(request, "variants/index.html", context), request)


def variant(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in CATALOGUE:
        raise Http404
    rules = CATALOGUE[slug].rules
    board = global_board(rules, utc_day(server_time.now()))
    context = {
        "variant": CATALOGUE[slug],
        "rules": rules,
        "difficulties": DIFFICULTIES.values() if rules == MEDIUM else None,
        "sample": {"rules": rules.to_json(), "board": deal_board(FIRST_DEAL, rules).to_json()},
        "leaders": board.page(LEADERS_SHOWN).rows,
        "me": board.row_of(player_of(request)),
    }
    return shared(render(request, "variants/variant.html", context), request)


def how_to_play(request: HttpRequest) -> HttpResponse:
    # No run is longer than king to ace.
    run_limits = {
        cells: [min(EASY.run_limit(cells, columns), KING) for columns in SPARE_COLUMNS]
        for cells in range(EASY.cells + 1)
    }
    context = {
        "for_anyone": "stored" in request.GET,
        "spare_columns": SPARE_COLUMNS,
        "run_limits": run_limits,
        "difficulties": DIFFICULTIES.values(),
        "hints": MAX_HINTS,
        "grades": GRADES,
    }
    return shared(render(request, "site/how_to_play.html", context), request)

"""The review's part of the replay page, the solver's solutions, and the page for importing."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from frontend.rule_sets import CATALOGUE
from frontend.views.deals import typed_number
from game.engine.formats.text import MAX_TEXT_LENGTH
from game.engine.variants import RULE_SETS, query_of
from game.play.api.serializers import DealInput
from game.play.log.ledger import Ledger
from game.play.models import Deal
from game.reviews.api.views import requested_deal
from game.reviews.files.tagged import has_notation
from game.reviews.presentation import review_json
from game.reviews.reviewing import standing_review

RETRY_SECONDS = 1


def review_context(ledger: Ledger, guarded: bool) -> dict[str, Any]:
    """For `templates/review/`. A game that cannot be reviewed yet has no `review_data`."""
    context: dict[str, Any] = {"guarded": guarded, "has_notation": has_notation(ledger.state.rules)}
    if not guarded and not ledger.is_open:
        review = standing_review(ledger)
        shown = review_json(review, ledger) if review else None
        context["review_data"] = {"game": ledger.game.pk, "review": shown}
    return context


def solution_replay(deal: Deal) -> dict[str, Any]:
    return {
        "username": "Solver",
        "rules": deal.rules.to_json(),
        "start": deal.board.to_json(),
        "actions": [{"action": move} for move in deal.solution.split()],
    }


@require_safe
def solution(request: HttpRequest, number: int) -> HttpResponse:
    deal = requested_deal(request, number)
    if not deal.par:
        response = render(request, "review/no_solution.html", {"deal": deal})
        if not deal.analysed:
            response["Refresh"] = RETRY_SECONDS
        return response
    context = {"deal": deal, "replays": [solution_replay(deal)]}
    return render(request, "review/solution.html", context)


@require_safe
def find_solution(request: HttpRequest) -> HttpResponse:
    """Takes a form to the solution's own address."""
    typed = {"deal": typed_number(request.GET.get("deal", ""))}
    deal = DealInput.read(typed | {"variant": request.GET.get("variant")})["deal"]
    return redirect(f"{reverse('solution', args=[deal.number])}?{urlencode(query_of(deal.rules))}")


@require_safe
def import_page(request: HttpRequest) -> HttpResponse:
    context = {
        "rule_sets": RULE_SETS.values(),
        "variants": CATALOGUE.values(),
        "longest_text": MAX_TEXT_LENGTH,
    }
    return render(request, "review/import.html", context)

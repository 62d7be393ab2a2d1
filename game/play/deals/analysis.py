"""What the solver finds out about each new deal, in a worker."""

from django.db import transaction

from game import solver
from game.live.wakeups import announce
from game.play.deals.grades import grade_fields
from game.play.models import Deal
from game.play.signals import deal_analysed, deal_analysing
from game.play.topics import deal_topic


def analyse_deal(deal_id: int) -> None:
    """Finds the deal's verdict, par and grade."""
    waiting = Deal.objects.filter(pk=deal_id, analysed=False)
    deal = waiting.first()
    if deal is None:
        return
    deal_analysing.send(Deal, deal=deal)
    outcome = solver.solve_short(deal.board, deal.rules)
    known = deal.solution.split()
    if outcome.moves and (not known or len(outcome.moves) < len(known)):
        known = list(map(str, outcome.moves))
    grading = grade_fields(deal)
    with transaction.atomic():
        waiting.update(
            analysed=True,
            verdict=solver.Verdict.WINNABLE if known else outcome.verdict,
            solution=" ".join(known),
            par=len(known) or None,
            **grading,
        )
        deal_analysed.send(Deal, deal=deal)
    announce(deal_topic(deal_id))

"""Where deals come from: by number, by pasted board, or from the pool of proven ones."""

import json
from datetime import datetime

from django.conf import settings
from django.db import transaction

from common import server_time
from common.refusals import RefusalError
from game import solver
from game.engine.board import Board
from game.engine.deals import deal_board
from game.engine.rules import Rules
from game.live.jobs import enqueue
from game.live.wakeups import announce
from game.play.deals.guard import is_unrelated
from game.play.deals.solver_gate import drawing_turn
from game.play.jobs import Job
from game.play.models import Deal
from game.play.signals import deal_analysed, deal_analysing
from game.play.topics import deal_topic


def describe_deal(source: int | Board, rules: Rules) -> Deal:
    """An unsaved deal for a number or a board, so that it can be refused before it is stored."""
    if isinstance(source, int):
        deal_board(source, rules)  # Refuses a number out of range.
        return Deal(rules_key=rules.key, number=source)
    if source.is_won:
        raise RefusalError("already_won", "Every card of that board is already home.")
    return Deal(rules_key=rules.key, layout=json.dumps(source.to_json(), separators=(",", ":")))


def stored_deal(deal: Deal) -> Deal:
    stored, created = Deal.objects.get_or_create(
        rules_key=deal.rules_key,
        number=deal.number,
        layout=deal.layout,
        defaults={"unrelated": is_unrelated(deal, server_time.now())},
    )
    if created:
        enqueue(Job.ANALYSE_DEAL, stored.pk)
    return stored


def take_proven_deal(rules: Rules) -> Deal:
    """A winnable deal that nobody has seen. Call it outside a transaction: it may search."""
    while True:
        # At random, so that players who start together do not all reach for the same one.
        deal = Deal.objects.filter(rules_key=rules.key, pooled=True).order_by("?").first()
        if deal is None:
            with drawing_turn():
                deal = _draw(rules, pooled=False)
        elif not Deal.objects.filter(pk=deal.pk, pooled=True).update(pooled=False):
            continue
        deal.pooled = False
        enqueue(Job.FILL_POOL, rules.key)
        return deal


def after_drawing(asked_at: datetime) -> datetime:
    """The moment to start a clock from: the search for a deal is not the player's time."""
    return max(asked_at, server_time.now())


def fill_pool(rules: Rules) -> None:
    """Adds one deal if any is missing, and queues the next, so that other work gets a turn."""
    if Deal.objects.filter(rules_key=rules.key, pooled=True).count() < settings.DEAL_POOL_SIZE:
        _draw(rules, pooled=True)
        enqueue(Job.FILL_POOL, rules.key)


def _draw(rules: Rules, pooled: bool) -> Deal:
    while True:
        number, outcome = solver.draw_winnable(rules)
        deal, unseen = Deal.objects.get_or_create(
            rules_key=rules.key,
            number=number,
            defaults={"pooled": pooled, "verdict": outcome.verdict, "solution": _written(outcome)},
        )
        if unseen:
            enqueue(Job.ANALYSE_DEAL, deal.pk)
            return deal


def analyse_deal(deal_id: int) -> None:
    """Finds the deal's verdict and par."""
    waiting = Deal.objects.filter(pk=deal_id, analysed=False)
    deal = waiting.first()
    if deal is None:
        return
    deal_analysing.send(Deal, deal=deal)
    outcome = solver.solve_short(deal.board, deal.rules)
    known = deal.solution.split()
    if outcome.moves and (not known or len(outcome.moves) < len(known)):
        known = list(map(str, outcome.moves))
    with transaction.atomic():
        waiting.update(
            analysed=True,
            verdict=solver.Verdict.WINNABLE if known else outcome.verdict,
            solution=" ".join(known),
            par=len(known) or None,
        )
        deal_analysed.send(Deal, deal=deal)
    announce(deal_topic(deal_id))


def _written(outcome: solver.Outcome) -> str:
    return " ".join(map(str, outcome.moves))

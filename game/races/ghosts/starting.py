"""Starts a ghost race on a deal of the server's choosing, or one over again."""

import random
from collections.abc import Sequence

from django.db import transaction

from common.refusals import NotFoundError
from game.engine.rules import Rules
from game.play.deals.guard import guard_on
from game.play.models import Deal, Game
from game.play.refusals import NotYourGameError
from game.play.starting import GameRequest, Started, already_started, start_drawn, start_practice
from game.play.terms import PRACTICE
from game.races.ghosts.runs import recorded_runs, rivals_beside, spread_of_runs
from game.races.models import Ghost

# A ghost race's deal is one of this many, the latest to have been won.
_RECENT_DEALS = 30


def start_ghost_race(asked: GameRequest, rules: Rules) -> Started:
    """Practice on a deal that others have won and the player has not seen, or on a fresh one."""
    if earlier := already_started(asked):
        return earlier
    deal = _haunted_deal(asked, rules)
    started = start_practice(asked, deal) if deal else start_drawn(PRACTICE, asked, rules)
    if started.created:
        _haunt(started.game, spread_of_runs(started.game) or [None])
    return started


@transaction.atomic
def retry_ghost_race(asked: GameRequest, game_id: str) -> Started:
    """Practice on the deal of one of the player's games, beside the same ghosts."""
    game = Game.objects.select_related("deal").filter(pk=game_id).first()
    if game is None:
        raise NotFoundError("game")
    if not game.belongs_to(asked.player):
        raise NotYourGameError
    runs, has_pacer = rivals_beside(game)
    started = start_practice(asked, game.deal)
    if started.created:
        _haunt(started.game, [*runs, None] if has_pacer else runs)
    return started


def _haunt(game: Game, runs: Sequence[Game | None]) -> None:
    Ghost.objects.bulk_create(Ghost(game=game, run=run) for run in runs)


def _haunted_deal(asked: GameRequest, rules: Rules) -> Deal | None:
    runs = recorded_runs().filter(deal__rules_key=rules.key, deal__number__isnull=False)
    unseen = runs.exclude(deal__in=asked.player.games.values("deal"))
    open_to_all = unseen.exclude(deal__guarded_until__gt=asked.now)
    latest = open_to_all.order_by("-deal").values_list("deal", flat=True).distinct()
    deals = list(Deal.objects.filter(pk__in=list(latest[:_RECENT_DEALS])))
    random.shuffle(deals)
    return next((deal for deal in deals if not guard_on(deal, asked.player, asked.now)), None)

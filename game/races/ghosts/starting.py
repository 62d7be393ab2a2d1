"""Starts a ghost race on a deal of the server's choosing."""

import random
from collections.abc import Sequence

from game.engine.rules import Rules
from game.play.deals.guard import guard_on
from game.play.models import Deal, Game
from game.play.starting import GameRequest, Started, already_started, start_drawn, start_practice
from game.play.terms import PRACTICE
from game.races.ghosts.runs import recorded_runs, spread_of_runs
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
        runs: Sequence[Game | None] = spread_of_runs(started.game) or [None]
        Ghost.objects.bulk_create(Ghost(game=started.game, run=run) for run in runs)
    return started


def _haunted_deal(asked: GameRequest, rules: Rules) -> Deal | None:
    runs = recorded_runs().filter(deal__rules_key=rules.key, deal__number__isnull=False)
    unseen = runs.exclude(deal__in=asked.player.games.values("deal"))
    open_to_all = unseen.exclude(deal__guarded_until__gt=asked.now)
    latest = open_to_all.order_by("-deal").values_list("deal", flat=True).distinct()
    deals = list(Deal.objects.filter(pk__in=list(latest[:_RECENT_DEALS])))
    random.shuffle(deals)
    return next((deal for deal in deals if not guard_on(deal, asked.player, asked.now)), None)

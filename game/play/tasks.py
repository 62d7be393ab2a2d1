from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from game.engine.variants import DIFFICULTIES, RULE_SETS
from game.play import deals, verification
from game.play.jobs import Job, enqueue
from game.play.models import Deal, Game, Status
from game.play.playing import expire_overdue

# A game younger than this is most likely still in the queue.
STRAGGLER_AGE = timedelta(seconds=5)
SWEEP_SIZE = 500


@shared_task(name=Job.VERIFY_GAME.value)
def verify_game(game_id: str) -> None:
    verification.verify_game(game_id)


@shared_task(name=Job.JUDGE_UNFINISHED.value)
def judge_unfinished(game_id: str) -> None:
    verification.judge_unfinished(game_id)


@shared_task(name=Job.ANALYSE_DEAL.value)
def analyse_deal(deal_id: int) -> None:
    deals.analyse_deal(deal_id)


@shared_task(name=Job.FILL_POOL.value)
def fill_pool(rules_key: str) -> None:
    deals.fill_pool(RULE_SETS[rules_key])


@shared_task(name="results.sweep_games")
def sweep_games() -> None:
    """Ends games that ran out of time, and queues those whose verification went missing."""
    now = timezone.now()
    expire_overdue(now, SWEEP_SIZE)
    stragglers = Game.objects.filter(status=Status.VERIFYING, active_at__lt=now - STRAGGLER_AGE)
    for game_id in stragglers.values_list("pk", flat=True)[:SWEEP_SIZE]:
        enqueue(Job.VERIFY_GAME, game_id)


@shared_task(name="analysis.sweep_deals")
def sweep_deals() -> None:
    """Queues missing pars, and stocks the pool. A variant's pool is stocked once it is played."""
    for deal_id in Deal.objects.filter(analysed=False).values_list("pk", flat=True)[:SWEEP_SIZE]:
        enqueue(Job.ANALYSE_DEAL, deal_id)
    for rules_key in DIFFICULTIES:
        enqueue(Job.FILL_POOL, rules_key)

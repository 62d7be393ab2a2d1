from datetime import timedelta

from celery import shared_task
from django.db.models import QuerySet

from common import server_time
from game.engine.variants import DIFFICULTIES, RULE_SETS
from game.live.jobs import enqueue
from game.play.deals import analysis, grades, guard, supply
from game.play.jobs import Job, enqueue_verification
from game.play.log.playing import expire_overdue
from game.play.models import SENT_IN, Deal, Game, Status
from game.play.verification import judging

# A game younger than this is most likely still in the queue.
STRAGGLER_AGE = timedelta(seconds=5)
SWEEP_SIZE = 500


@shared_task(name=Job.VERIFY_GAMES.value)
def verify_games(*game_ids: str) -> None:
    judging.verify_games(game_ids)


@shared_task(name=Job.JUDGE_UNFINISHED.value)
def judge_unfinished(game_id: str) -> None:
    judging.judge_unfinished(game_id)


@shared_task(name=Job.ANALYSE_DEAL.value)
def analyse_deal(deal_id: int) -> None:
    analysis.analyse_deal(deal_id)


@shared_task(name=Job.FILL_POOL.value)
def fill_pool(rules_key: str) -> None:
    supply.fill_pool(RULE_SETS[rules_key])


@shared_task(name=Job.FILL_SHELVES.value)
def fill_shelves(rules_key: str) -> None:
    supply.fill_shelves(RULE_SETS[rules_key])


@shared_task(name=Job.GRADE_DEAL.value)
def grade_deal(deal_id: int) -> None:
    grades.grade_older_deal(deal_id)


@shared_task(name="analysis.sweep_grades")
def sweep_grades() -> None:
    grades.grade_some_older_deals()


@shared_task(name="results.sweep_games")
def sweep_games() -> None:
    """Ends games that ran out of time, and queues those whose verification went missing."""
    expire_overdue(server_time.now(), SWEEP_SIZE)
    _queue_stragglers(Game.objects.exclude(origin__in=SENT_IN))


@shared_task(name="analysis.sweep_deals")
def sweep_deals() -> None:
    """Queues missing pars and verdicts, and stocks the pool. A variant's waits to be played."""
    for deal_id in Deal.objects.filter(analysed=False).values_list("pk", flat=True)[:SWEEP_SIZE]:
        enqueue(Job.ANALYSE_DEAL, deal_id)
    for rules_key in DIFFICULTIES:
        enqueue(Job.FILL_POOL, rules_key)
        enqueue(Job.FILL_SHELVES, rules_key)
    # They may be waiting in this very queue, and this sweep runs only when that has moved.
    _queue_stragglers(Game.objects.filter(origin__in=SENT_IN))


@shared_task(name="analysis.purge_fingerprints")
def purge_fingerprints() -> None:
    guard.purge_fingerprints(server_time.now())


def _queue_stragglers(games: QuerySet[Game]) -> None:
    waiting = games.filter(status=Status.VERIFYING, active_at__lt=server_time.now() - STRAGGLER_AGE)
    for game_id in waiting.order_by("active_at").values_list("pk", flat=True)[:SWEEP_SIZE]:
        enqueue_verification(game_id)

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore
from knox.models import AuthToken

from accounts import backlog
from accounts.models import FormerName
from common import server_time
from common.batches import delete_batch, take_steps


@shared_task(name="results.clear_sessions")
def clear_sessions() -> None:
    SessionStore.clear_expired()
    AuthToken.objects.filter(expiry__lte=server_time.now()).delete()


@shared_task(name="analysis.purge_former_names")
def purge_former_names() -> None:
    lapsed = FormerName.objects.filter(held_until__lte=server_time.now())
    take_steps(lambda: delete_batch(lapsed))


@shared_task(name=backlog.WORK_OFF)
def work_off_backlog(player_id: int) -> None:
    backlog.work_off(player_id)


@shared_task(name="results.sweep_backlogs")
def sweep_backlogs() -> None:
    backlog.requeue_silent()

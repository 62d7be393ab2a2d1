from celery import shared_task

from common import server_time
from game.social.clubs.joining import purge_invitations
from game.social.inbox import telling


@shared_task(name="analysis.purge_notices")
def purge_notices() -> None:
    purge_invitations(server_time.now())
    telling.purge_notices(server_time.now())

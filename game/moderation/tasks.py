from celery import shared_task
from django.utils import timezone

from game.moderation import guests


@shared_task(name="analysis.purge_guests")
def purge_guests() -> None:
    guests.purge_guests(timezone.now())

from celery import shared_task

from common import server_time
from game.moderation import guests, reminders


@shared_task(name="analysis.purge_guests")
def purge_guests() -> None:
    guests.purge_guests(server_time.now())


@shared_task(name="analysis.remind_of_cases")
def remind_of_cases() -> None:
    reminders.remind_operator()

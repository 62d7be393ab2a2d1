import threading

from celery import shared_task
from django.db import connection

from common import server_time
from config.backup_schedule import back_up_if_due


@shared_task(name="analysis.back_up")
def back_up() -> None:
    """On a thread, so that a large database keeps no review or deal waiting for the worker."""

    def run() -> None:
        try:
            back_up_if_due(server_time.now())
        finally:
            connection.close()

    threading.Thread(target=run, name="backup", daemon=True).start()

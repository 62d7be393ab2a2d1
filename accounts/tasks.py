from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore
from knox.models import AuthToken

from common import server_time


@shared_task(name="results.clear_sessions")
def clear_sessions() -> None:
    SessionStore.clear_expired()
    AuthToken.objects.filter(expiry__lte=server_time.now()).delete()

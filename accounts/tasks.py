from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone
from knox.models import AuthToken


@shared_task(name="results.clear_sessions")
def clear_sessions() -> None:
    SessionStore.clear_expired()
    AuthToken.objects.filter(expiry__lte=timezone.now()).delete()

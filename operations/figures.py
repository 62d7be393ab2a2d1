"""The figures behind the staff page's plots. Workers note them, so the page adds nothing up."""

from datetime import UTC, date, datetime, timedelta

from django.db import connection
from django.db.models import Count
from django.db.models.functions import Greatest

from game.play.models import UNTOUCHED, Game
from game.races.dailies.schedule import DAY, midnight
from operations.activity import players_online
from operations.models import Day, Hour
from operations.queues import waiting_work

DAYS_SHOWN = 60
HOURS_KEPT = timedelta(hours=48)

_SIZE_QUERIES = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}


def database_size() -> int:
    """In bytes."""
    with connection.cursor() as cursor:
        cursor.execute(_SIZE_QUERIES[connection.vendor])
        return int(cursor.fetchone()[0])


def take_readings(now: datetime) -> None:
    work = waiting_work(now)
    readings = {
        "online": players_online(now).count(),
        "waiting": sum(kind.jobs for kind in work),
        "oldest_seconds": max(kind.oldest_seconds or 0 for kind in work),
    }
    began_at = now.astimezone(UTC).replace(minute=0, second=0, microsecond=0)
    hour, _ = Hour.objects.get_or_create(began_at=began_at, defaults=readings)
    if higher := {name: value for name, value in readings.items() if value > getattr(hour, name)}:
        raised = {name: Greatest(name, value) for name, value in higher.items()}
        Hour.objects.filter(pk=began_at).update(**raised)


def count_days(now: datetime) -> None:
    """Today, and every day that has not been counted since it ended. An upgrade gets its past."""
    today = now.date()
    first_game = Game.objects.order_by("started_at").only("started_at").first()
    latest = Day.objects.filter(day__lte=today).order_by("day").last()
    # A game that began yesterday may have had its first move since.
    since = latest.day - DAY if latest else first_game.day if first_game else today
    for days_ago in reversed(range(min((today - since).days + 1, DAYS_SHOWN))):
        day = today - days_ago * DAY
        size = {} if days_ago else {"database_size": database_size()}
        Day.objects.update_or_create(day=day, defaults=_totals(day) | size)


def _totals(day: date) -> dict[str, int]:
    games = Game.objects.filter(started_at__gte=midnight(day), started_at__lt=midnight(day + DAY))
    return games.exclude(UNTOUCHED).aggregate(
        games=Count("pk"), players=Count("player", distinct=True)
    )

"""Reports of a tournament's name, and a moderator's renaming."""

from datetime import datetime

from django.db import transaction

from accounts.locks import lock_player
from accounts.models import User
from common.refusals import RefusalError
from game.live.wakeups import announce
from game.moderation.reminders import remind_of_new_case
from game.social.inbox.telling import tell, withdraw
from game.tournaments import notices
from game.tournaments.locks import lock_series
from game.tournaments.models import NameReport, Tournament
from game.tournaments.topics import tournament_topic


@transaction.atomic
def report_name(tournament: Tournament, reporter: User) -> bool:
    """True if the report is new."""
    if not tournament.is_reportable:
        message = "Only a name that a player chose, outside a private club, can be reported."
        raise RefusalError("not_reportable", message, status=409)
    lock_player(reporter.pk)
    _, created = tournament.reports.update_or_create(
        reporter=reporter, defaults={"name": tournament.name}
    )
    if created:
        remind_of_new_case()
    return created


def tournament_names_waiting() -> int:
    # A club may have become private since.
    reports = NameReport.objects.exclude(tournament__club__private=True)
    return reports.values("tournament").distinct().count()


@transaction.atomic
def impose_name(tournament_id: str, name: str, now: datetime) -> None:
    """The organiser cannot undo it. A series is renamed in every week that has the old name."""
    chosen = Tournament.objects.get(pk=tournament_id)
    for week in [week for week in lock_series(chosen.pk) if week.name == chosen.name]:
        week.name, week.name_fixed = name, True
        week.save(update_fields=["name", "name_fixed"])
        week.reports.all().delete()
        announce(tournament_topic(week.pk))
    withdraw(notices.RENAMED, chosen.pk)
    tell(filter(None, [chosen.organiser_id]), notices.RENAMED, chosen.pk, now)

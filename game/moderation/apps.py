from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from prometheus_client import REGISTRY

from game.play.signals import deal_analysing, games_verified, seat_viewed, wins_examined
from game.social.signals import club_closed


class ModerationConfig(AppConfig):
    name = "game.moderation"
    verbose_name = "Fair play"

    def ready(self) -> None:
        from game.moderation import cases, club_names, copies, reminders

        deal_analysing.connect(copies.record_solver_routes)
        wins_examined.connect(copies.examine_wins)
        games_verified.connect(cases.queue_flagged)
        seat_viewed.connect(cases.sight_of_moderator)
        club_closed.connect(club_names.settle_reports)
        REGISTRY.register(reminders.WaitingCases())
        post_migrate.connect(_make_moderators_group, sender=self)


def _make_moderators_group(app_config: AppConfig, using: str, **_: Any) -> None:
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission

    # Django's own receiver comes after this one.
    create_permissions(app_config, verbosity=0, using=using)
    group, _created = Group.objects.using(using).get_or_create(name="Moderators")
    own = Permission.objects.using(using).filter(content_type__app_label=app_config.label)
    wanted = ("view_case", "change_case", "view_clubname", "change_clubname")
    group.permissions.add(*own.filter(codename__in=wanted))

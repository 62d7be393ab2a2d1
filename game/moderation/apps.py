from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from prometheus_client import REGISTRY

from game.play.signals import deal_analysing, games_verified, seat_viewed, wins_examined


class ModerationConfig(AppConfig):
    name = "game.moderation"
    verbose_name = "Fair play"

    def ready(self) -> None:
        from game.moderation import cases, copies, reminders

        deal_analysing.connect(copies.record_solver_routes)
        wins_examined.connect(copies.examine_wins)
        games_verified.connect(cases.queue_flagged)
        seat_viewed.connect(cases.sight_of_moderator)
        REGISTRY.register(reminders.WaitingCases())
        post_migrate.connect(_make_moderators_group, sender=self)


def _make_moderators_group(app_config: AppConfig, using: str, **_: Any) -> None:
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission

    # Django's own receiver comes after this one.
    create_permissions(app_config, verbosity=0, using=using)
    group, _created = Group.objects.using(using).get_or_create(name="Moderators")
    on_cases = Permission.objects.using(using).filter(content_type__app_label=app_config.label)
    group.permissions.add(*on_cases.filter(codename__in=("view_case", "change_case")))

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

from accounts.signals import guest_merging, player_changed
from game.play.signals import deal_analysing, games_verified, wins_examined


class ModerationConfig(AppConfig):
    name = "game.moderation"
    verbose_name = "Fair play"

    def ready(self) -> None:
        from game.moderation import cases, copies

        deal_analysing.connect(copies.record_solver_routes)
        wins_examined.connect(copies.examine_wins)
        games_verified.connect(cases.queue_flagged)
        player_changed.connect(cases.drop_cases_of_bot)
        guest_merging.connect(cases.adopt_reports)
        post_migrate.connect(_make_moderators_group, sender=self)


def _make_moderators_group(app_config: AppConfig, **_: Any) -> None:
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission

    create_permissions(app_config, verbosity=0)  # Django's own receiver comes after this one.
    group, _created = Group.objects.get_or_create(name="Moderators")
    on_cases = Permission.objects.filter(content_type__app_label=app_config.label)
    group.permissions.add(*on_cases.filter(codename__in=("view_case", "change_case")))

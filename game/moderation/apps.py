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
        post_migrate.connect(_empower_moderators, sender=self)


def _empower_moderators(app_config: AppConfig, using: str, **_: Any) -> None:
    from game.moderation.group import let_moderators

    wanted = ("view_case", "change_case", "view_clubname", "change_clubname")
    let_moderators(app_config, wanted, using)

from typing import Any

from django.apps import AppConfig

from accounts.signals import access_revoked, backlog_left


class PlayConfig(AppConfig):
    name = "game.play"

    def ready(self) -> None:
        from game.live.access import announce_revocation

        access_revoked.connect(announce_revocation)
        backlog_left.connect(_queue_step)


def _queue_step(player_id: int, **_: Any) -> None:
    from accounts.backlog import WORK_OFF
    from game.live.jobs import enqueue

    enqueue(WORK_OFF, player_id)

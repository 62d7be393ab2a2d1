from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

from game.play.signals import games_lost, games_verified, seat_viewed, win_ruled_on
from game.social.signals import club_closed, member_left, player_blocked


class TournamentsConfig(AppConfig):
    name = "game.tournaments"

    def ready(self) -> None:
        from game.moderation.reminders import QUEUES, Queue
        from game.tournaments.audience import sight_of_game
        from game.tournaments.challenges import follow_block
        from game.tournaments.naming import tournament_names_waiting
        from game.tournaments.organising import follow_closing, follow_departure
        from game.tournaments.scoring import note_losses, note_ruling, note_wins

        games_verified.connect(note_wins)
        games_lost.connect(note_losses)
        win_ruled_on.connect(note_ruling)
        seat_viewed.connect(sight_of_game)
        member_left.connect(follow_departure)
        club_closed.connect(follow_closing)
        player_blocked.connect(follow_block)
        QUEUES.append(Queue("Tournament names", tournament_names_waiting, "tournaments/tournament"))
        post_migrate.connect(_empower_moderators, sender=self)


def _empower_moderators(app_config: AppConfig, using: str, **_: Any) -> None:
    from game.moderation.group import let_moderators

    let_moderators(app_config, ("view_tournament", "change_tournament"), using)

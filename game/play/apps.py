from django.apps import AppConfig

from accounts.signals import access_revoked, guest_merging, player_changed, player_leaving


class PlayConfig(AppConfig):
    name = "game.play"

    def ready(self) -> None:
        from game.play.live.access import announce_revocation
        from game.play.merging import adopt_games
        from game.play.moderation import announce_live_games, follow_player

        access_revoked.connect(announce_revocation)
        guest_merging.connect(adopt_games)
        player_changed.connect(follow_player)
        player_leaving.connect(announce_live_games)

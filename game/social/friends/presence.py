"""Who is playing now. It is read from their games, so being here costs a player nothing."""

from collections.abc import Collection
from datetime import datetime

from common.sql import fetch_rows
from game.play.models import Game
from game.play.terms import TERMS, Terms
from game.races.core.crowds import kept_for_a_crowd
from game.races.core.standings import playing_now
from game.social.models import Privacy


def hiding_among(player_ids: Collection[int]) -> set[int]:
    hiding = Privacy.objects.filter(player__in=player_ids, hide_presence=True)
    return set(hiding.values_list("player", flat=True))


def playing_among(player_ids: Collection[int], now: datetime) -> dict[int, Terms]:
    """The terms of each one's latest game, for those who let it be known."""

    def read() -> dict[int, str]:
        # The open games are far fewer than all the games of a few hundred players.
        games = Game.objects.filter(playing_now(now))
        rows = sorted(fetch_rows(games.values_list("active_at", "player", "terms_key")))
        return {player_id: terms_key for _, player_id, terms_key in rows}

    playing, hiding = kept_for_a_crowd("playing", read, len), hiding_among(player_ids)
    return {pk: TERMS[playing[pk]] for pk in player_ids if pk in playing and pk not in hiding}

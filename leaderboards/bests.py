"""A player's rows on the all-time boards, which hold their wins and bests under each rule set."""

from datetime import date

from django.db.models import BigIntegerField

from accounts.models import User
from common.prepared import Blank, PreparedQuery
from game.engine.variants import RULE_SETS
from leaderboards.board_names import Period, global_board_name, league_board_name
from leaderboards.models import NO_TIME, Tally


def _boards(bots: bool) -> dict[str, str]:
    return {
        league_board_name(global_board_name(key, Period.ALL, date.min, None, None), bots): key
        for key in RULE_SETS
    }


def _tallies(bots: bool) -> PreparedQuery[Tally]:
    return PreparedQuery(
        lambda: Tally.objects.filter(
            player=Blank("player", BigIntegerField()), board__in=_boards(bots)
        ).defer("stars_at", "time_at", "moves_at", "last_day"),
        most=len(RULE_SETS),
    )


_RULES_BY_BOARD = _boards(False) | _boards(True)
_TALLIES = {bots: _tallies(bots) for bots in (False, True)}


def all_time_tallies(player: User) -> dict[str, Tally]:
    """By rule set, for each under which they have a ranked win."""
    tallies = _TALLIES[player.is_bot].all(player=player.pk)
    return {_RULES_BY_BOARD[tally.board]: tally for tally in tallies}


def bests_of(player: User) -> dict[str, dict[str, int | None]]:
    return {
        key: {"time_ms": None if tally.time_ms == NO_TIME else tally.time_ms, "moves": tally.moves}
        for key, tally in all_time_tallies(player).items()
    }

"""A player's best time and fewest moves under each rule set, as the all-time boards have them."""

from datetime import date

from django.db.models import BigIntegerField

from accounts.models import User
from common.prepared import Blank, PreparedQuery
from game.engine.variants import RULE_SETS
from leaderboards.board_names import Period, global_board_name
from leaderboards.models import NO_TIME, Tally

_RULES_BY_BOARD = {
    global_board_name(key, Period.ALL, date.min, mode=None, stars=None): key for key in RULE_SETS
}
_TALLIES = PreparedQuery(
    lambda: Tally.objects.filter(
        player=Blank("player", BigIntegerField()), board__in=_RULES_BY_BOARD
    ).only("board", "time_ms", "moves"),
    most=len(RULE_SETS),
)


def bests_of(player: User) -> dict[str, dict[str, int | None]]:
    return {
        _RULES_BY_BOARD[tally.board]: {
            "time_ms": None if tally.time_ms == NO_TIME else tally.time_ms,
            "moves": tally.moves,
        }
        for tally in _TALLIES.all(player=player.pk)
    }

"""What a profile calls each rank and trophy, and the board that it leads to."""

from datetime import date

from accounts.models import User
from frontend.board_periods import period_name
from frontend.board_tabs import TABS, Selection
from frontend.rule_sets import label_of
from game.engine.variants import RULE_SETS
from leaderboards.honours import RankJson, TrophyJson

_RANKS = {
    "averages": ("Average of 5", "averages", {}),
    "time": ("Best time", "global", {"order": "time"}),
    "season": ("This season", "season", {}),
    "ratings": ("Rating", "ratings", {}),
}
_CONTESTS = {"averages": "average of 5", "daily": "daily", "season": "season", "global": "stars"}


def rank_link(rank: RankJson, player: User) -> dict[str, str]:
    label, tab, filters = _RANKS[rank["board"]]
    board = _selection(tab, rank["rules"], player, filters)
    return {"label": label, "url": board.url(around=player.username)}


def trophy_link(trophy: TrophyJson, player: User) -> dict[str, str]:
    period, day = trophy["period"], date.fromisoformat(trophy["date"])
    board = _selection(trophy["board"], trophy["rules"], player, {"period": period})
    return {
        "label": f"{label_of(board.rules)} {_CONTESTS[trophy['board']]}",
        "when": period_name(period, day),
        "url": board.url(None, **board.at(day)),
    }


def _selection(tab: str, rules_key: str, player: User, filters: dict[str, str]) -> Selection:
    league = {"bots": "true"} if player.is_bot else {}
    return Selection(TABS[tab], RULE_SETS[rules_key], filters | league)

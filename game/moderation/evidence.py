"""What a moderator is shown about a case."""

from datetime import datetime
from itertools import accumulate, pairwise
from statistics import median
from typing import Any, NamedTuple

from django.db.models import Count, Q

from accounts.models import User
from game.engine.actions import parse_action
from game.engine.state import GameState
from game.moderation.models import Case
from game.moderation.watching import daily_in_the_way
from game.play.deals.guard import guard_on_game
from game.play.log.ledger import Ledger
from game.play.log.store import read_ledger
from game.play.models import UNTOUCHED, Status
from game.play.terms import RANKED

_OTHER_CASES = 10


class Pace(NamedTuple):
    """The seconds that each action took. People pause to think, and then move in bursts."""

    total: float
    first: float
    median: float
    longest: float


class Logged(NamedTuple):
    """An action, the count of moves after it, and the seconds that it took."""

    action: str
    moves: int
    seconds: float


def evidence_of(case: Case, moderator: User, now: datetime) -> dict[str, Any]:
    win, player = read_ledger(case.pk), case.game.player
    others = Case.objects.filter(game__player=player).exclude(pk=case.pk)
    guard_reason, gaps = guard_on_game(win, moderator, now), _gaps(win)
    return {
        "game": win.game,
        "state": win.state,
        "pace": Pace(win.entries[-1].at_ms / 1000, gaps[0], median(gaps), max(gaps)),
        "guard_reason": guard_reason,
        "daily": guard_reason and daily_in_the_way(case.game, moderator, now),
        # The moves give the deal away, just as the replay does.
        "log": [] if guard_reason else _log(win, gaps),
        "record": player.games.filter(terms_key__in=RANKED)
        .exclude(UNTOUCHED)
        .aggregate(played=Count("pk"), won=Count("pk", filter=Q(status=Status.WON))),
        "reports": case.reports.select_related("reporter").order_by("made_at"),
        "other_cases": others.select_related("game__player").order_by("-opened_at")[:_OTHER_CASES],
    }


def _gaps(win: Ledger) -> list[float]:
    times = [0, *(entry.at_ms for entry in win.entries)]
    return [(later - earlier) / 1000 for earlier, later in pairwise(times)]


def _log(win: Ledger, gaps: list[float]) -> list[Logged]:
    actions = [entry.action for entry in win.entries]
    start = GameState.begin(win.state.start, win.state.rules)
    _, *states = accumulate(map(parse_action, actions), GameState.after, initial=start)
    return list(map(Logged, actions, (state.moves for state in states), gaps))

"""What a moderator is shown about a case."""

from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

from django.db.models import Count, Q

from game.moderation.models import Case
from game.play.ledger import Ledger
from game.play.models import RANKED_MODES, Status
from game.play.store import read_ledger

_OTHER_CASES = 10


class Pace(NamedTuple):
    """The seconds that each action took. People pause to think, and then move in bursts."""

    total: float
    first: float
    median: float
    longest: float
    each: list[tuple[str, float]]


def evidence_of(case: Case) -> dict[str, Any]:
    win, player = read_ledger(case.pk), case.game.player
    others = Case.objects.filter(game__player=player).exclude(pk=case.pk)
    return {
        "game": win.game,
        "state": win.state,
        "pace": _pace(win),
        "record": player.games.filter(mode__in=RANKED_MODES).aggregate(
            played=Count("pk"), won=Count("pk", filter=Q(status=Status.WON))
        ),
        "reports": case.reports.select_related("reporter").order_by("made_at"),
        "other_cases": others.select_related("game__player").order_by("-opened_at")[:_OTHER_CASES],
    }


def _pace(win: Ledger) -> Pace:
    times = [0, *(entry.at_ms for entry in win.entries)]
    gaps = [(later - earlier) / 1000 for earlier, later in pairwise(times)]
    each = [(entry.action, gap) for entry, gap in zip(win.entries, gaps, strict=True)]
    return Pace(times[-1] / 1000, gaps[0], median(gaps), max(gaps), each)

"""What waits for the workers. It is counted from its rows, so it is right while Redis is away."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Min, QuerySet

from accounts.models import Backlog
from game.play.models import SENT_IN, Deal, Game, Status
from game.reviews.models import UNFINISHED, Animation, Review, Solve
from operations.pulses import Part


class Waiting(NamedTuple):
    queue: Part
    what: str
    jobs: int
    # None if there are no jobs, or if they do not note their time.
    oldest_seconds: int | None = None


def waiting_work(now: datetime) -> list[Waiting]:
    def timed(queue: Part, what: str, rows: QuerySet[Any], since: str = "touched_at") -> Waiting:
        found = rows.aggregate(jobs=Count("pk"), since=Min(since))
        age = found["since"] and max(0, round((now - found["since"]).total_seconds()))
        return Waiting(queue, what, found["jobs"], age)

    verifying = Game.objects.filter(status=Status.VERIFYING)
    return [
        timed(Part.RESULTS, "Wins to verify", verifying.exclude(origin__in=SENT_IN), "active_at"),
        timed(Part.RESULTS, "Merges, bans and deletions", Backlog.objects.all()),
        timed(Part.ANALYSIS, "Submitted games", verifying.filter(origin__in=SENT_IN), "active_at"),
        Waiting(Part.ANALYSIS, "Deals without a par", Deal.objects.filter(analysed=False).count()),
        timed(Part.ANALYSIS, "Reviews", Review.objects.filter(status__in=UNFINISHED)),
        timed(Part.ANALYSIS, "Boards to solve", Solve.objects.filter(status__in=UNFINISHED)),
        timed(Part.ANALYSIS, "GIFs", Animation.objects.filter(status__in=UNFINISHED)),
    ]

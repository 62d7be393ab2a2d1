"""The server's records. They are read from the results, so rulings and merges change them too."""

from collections.abc import Iterator
from enum import StrEnum

from django.db.models import Value

from game.play.terms import RANKED
from leaderboards.models import NO_TIME, NOT_PRACTICE, Result


class Figure(StrEnum):
    """What a record is for. Each is a field of a result, and less is better."""

    TIME = "time_ms"
    MOVES = "moves"


def record_holders(rules_key: str, figure: Figure) -> Iterator[Result]:
    """The win that holds the record, then the one that it beat, and so on: a query for each.

    Only people's ranked wins count, and only a strictly better one takes a record.
    """
    wins = (
        Result.objects.filter(NOT_PRACTICE, rules_key=rules_key, by_bot=Value(False))
        .filter(terms_key__in=RANKED, player__is_active=True, player__is_bot=False)
        .select_related("player")
        .order_by(figure, "finished_at")
    )
    earlier = wins.filter(**{f"{figure}__lt": NO_TIME})
    while holder := earlier.first():
        yield holder
        worse = {f"{figure}__gt": getattr(holder, figure), f"{figure}__lt": NO_TIME}
        earlier = wins.filter(finished_at__lt=holder.finished_at, **worse)

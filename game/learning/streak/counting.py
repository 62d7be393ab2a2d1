"""Works out win streaks from their games. Safe to run twice.

A loss comes without its player's lock, so each change takes the ladder's before it reads a game.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from common.batches import in_batches
from game.learning.streak.climbing import ENDS_A_RUN, height_after
from game.learning.streak.models import Ladder, Rung
from game.learning.streak.signals import ladder_changed
from game.play.models import Game, Status
from game.play.terms import Counts


def count_wins(wins: Iterable[Game], **_: Any) -> None:
    count_games(wins)


def count_ruling(game: Game, **_: Any) -> None:
    if rung := Rung.objects.select_related("game").filter(game=game.pk).first():
        recount([rung])
        _renumber_after(rung)


def count_games(games: Iterable[Game], **_: Any) -> None:
    if game_ids := [game.pk for game in games if game.terms.counts is Counts.LADDER]:
        recount(list(Rung.objects.filter(game__in=game_ids).order_by("step")))


def follow_adoption(game_ids: Collection[str], **_: Any) -> None:
    rungs = Rung.objects.filter(game__in=game_ids)
    if rungs.update(player=Subquery(Game.objects.filter(pk=OuterRef("pk")).values("player"))):
        recount(list(rungs.exclude(streak=None).order_by("step")))


def recount(rungs: Collection[Rung]) -> None:
    """Those rungs, whichever follow from them, and their ladders."""
    theirs = Q(pk__in=[])
    for rung in rungs:
        theirs |= Q(player=rung.player_id, rules_key=rung.rules_key)
    ladders = list(Ladder.objects.select_for_update().filter(theirs).order_by("pk"))
    for rung in rungs:
        _recount_from(rung)
    for ladder in ladders:
        refresh(ladder)


def refresh(ladder: Ladder) -> None:
    """Brings a locked ladder into line with its rungs."""
    before = ladder.current, ladder.best
    vars(ladder).update(standing_of(ladder))
    ladder.save()
    if (ladder.current, ladder.best) != before:
        ladder_changed.send(Ladder, rules_key=ladder.rules_key)


def standing_of(ladder: Ladder) -> dict[str, Any]:
    """Its figures, as its rungs have them."""
    figures = ("streak", "game__active_at")
    current = _counted(ladder.line).values_list(*figures).first() or (0, None)
    won = Rung.objects.filter(player=ladder.player_id, rules_key=ladder.rules_key, streak__gt=0)
    longest = won.filter(streak=won.order_by("-streak").values("streak")[:1])
    best = longest.order_by("game__active_at").values_list(*figures).first() or (0, None)
    if best[0] < current[0]:
        best = current  # During a merge, the line's rungs may not be the player's yet.
    return {"current": current[0], "current_at": current[1], "best": best[0], "best_at": best[1]}


def streaks_after(rungs: Iterable[Rung], so_far: int = 0) -> Iterator[tuple[Rung, int | None]]:
    """The rule itself, for rungs of one line in order. A flagged win neither adds nor breaks."""
    for rung in rungs:
        if rung.game.status in ENDS_A_RUN:
            yield rung, (so_far := 0)
        elif rung.game.status == Status.WON and not rung.game.flagged:
            yield rung, (so_far := so_far + 1)
        else:
            yield rung, None


def _recount_from(first: Rung) -> None:
    before = (
        _counted(first.line).filter(step__lt=first.step).values_list("streak", flat=True).first()
    )
    later = Rung.objects.filter(line=first.line, step__gte=first.step).select_related("game")
    in_order = (rung for batch in in_batches(later, ("step",)) for rung in batch)
    for rung, streak in streaks_after(in_order, before or 0):
        if streak != rung.streak:
            Rung.objects.filter(pk=rung.pk).update(streak=streak)
        elif streak is not None:
            return  # So none of the rest has changed either.


def _renumber_after(ruled: Rung) -> None:
    """Removing a win splits its run in two, and restoring it joins them. The grades follow."""
    rest = Rung.objects.filter(line=ruled.line, step__gt=ruled.step)
    if end := rest.filter(streak=0).order_by("step").first():
        rest = rest.filter(step__lte=end.step)
    rest.update(height=F("step") - (ruled.step + 1) + height_after(ruled))


def _counted(line: str) -> QuerySet[Any]:
    """The latest first."""
    return Rung.objects.filter(line=line, streak__isnull=False).order_by("-step")

"""What happens as a tournament starts and ends. No process holds a timer: a sweeper comes by."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, Func, OuterRef, QuerySet, Subquery

from common.batches import take_steps
from game.live.jobs import enqueue
from game.live.wakeups import announce
from game.play.models import Deal, Status
from game.social.inbox.telling import tell, withdraw
from game.tournaments import notices
from game.tournaments.locks import lock_tournament
from game.tournaments.models import (
    EntryStanding,
    Tournament,
    TournamentKind,
    TournamentPhase,
    games_in,
)
from game.tournaments.repeating import schedule_sequel
from game.tournaments.rounds import DRAW_AHEAD
from game.tournaments.standings import is_final
from game.tournaments.topics import tournament_topic

UNPLAYED_KEPT_FOR = timedelta(days=30)

_SWEEP_SIZE = 200


def entrant_ids(tournament: Tournament, **where: object) -> list[int]:
    entered = tournament.entries.filter(standing=EntryStanding.ENTERED, **where)
    return list(entered.values_list("player", flat=True))


def end_early(tournament: Tournament, now: datetime, called_off: str = "") -> None:
    """The caller holds its lock. Open games go on, and no longer count."""
    tournament.starts_at, tournament.ends_at = min(tournament.starts_at, now), now
    tournament.called_off, tournament.due_at = called_off, None if called_off else now
    tournament.save(update_fields=["starts_at", "ends_at", "called_off", "due_at"])
    Deal.objects.filter(pk__in=tournament.rounds.values("deal")).update(guarded_until=now)
    announce(tournament_topic(tournament.pk))


def end_played_out(challenges: QuerySet[Tournament], now: datetime) -> None:
    """Those in which both have finished every deal. Nobody else can join, so why wait?"""
    settled = games_in(OuterRef("pk")).exclude(status__in=(Status.PLAYING, Status.VERIFYING))
    count = Subquery(settled.annotate(count=Func("pk", function="COUNT")).values("count"))
    running = challenges.filter(kind=TournamentKind.CHALLENGE, accepted=True, ends_at__gt=now)
    for pk in list(running.filter(deals__lte=count / 2).values_list("pk", flat=True)):
        with transaction.atomic():
            challenge = lock_tournament(pk)
            if challenge.phase(now) is TournamentPhase.RUNNING:
                end_early(challenge, now)
        _attend_to(pk, now)


def sweep(now: datetime) -> None:
    end_played_out(Tournament.objects.all(), now)
    due = Tournament.objects.filter(due_at__lte=now).order_by("due_at")
    for pk in list(due.values_list("pk", flat=True)[:_SWEEP_SIZE]):
        _attend_to(pk, now)


@transaction.atomic
def _attend_to(tournament_id: str, now: datetime) -> None:
    tournament = lock_tournament(tournament_id)
    if tournament.due_at is None or tournament.due_at > now:
        return
    schedule_sequel(tournament, now)
    if tournament.phase(now) is TournamentPhase.RUNNING:
        if waiting := entrant_ids(tournament, joined_at__lt=F("tournament__starts_at")):
            tell(waiting, notices.STARTED, tournament.pk, now)
            enqueue(DRAW_AHEAD, tournament.pk, 1)
        tournament.due_at = tournament.ends_at
    elif is_final(tournament, now):
        is_unanswered = tournament.is_challenge and not tournament.accepted
        if is_unanswered:
            withdraw(notices.CHALLENGED, tournament.pk)
        news = notices.EXPIRED if is_unanswered else notices.FINISHED
        tell(entrant_ids(tournament), news, tournament.pk, now)
        tournament.due_at = None
    tournament.save(update_fields=["due_at"])


def purge_unplayed(now: datetime) -> None:
    """Those in which no deal was ever opened. The rest are kept for as long as their games."""
    old = Tournament.objects.filter(ends_at__lt=now - UNPLAYED_KEPT_FOR)
    unplayed = old.filter(~Exists(games_in(OuterRef("pk"))))
    doomed = list(unplayed.values_list("pk", flat=True))
    take_steps(lambda: bool(doomed and Tournament.objects.filter(pk=doomed.pop()).delete()))

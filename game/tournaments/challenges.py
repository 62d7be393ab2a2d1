"""A challenge is a tournament for two. Its rival accepts by joining it."""

from collections import Counter
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, TypedDict

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery

from accounts.locks import lock_player
from accounts.models import User
from common.refusals import RefusalError
from game.engine.rules import Rules
from game.social.friends.contact import require_may_contact
from game.social.inbox.telling import tell, withdraw
from game.tournaments import notices
from game.tournaments.audience import tournaments
from game.tournaments.ending import end_early
from game.tournaments.entering import enter, resign_open_games
from game.tournaments.locks import lock_tournament, require_unfinished
from game.tournaments.models import CalledOff, Entry, Tournament, TournamentKind, TournamentPhase
from game.tournaments.organising import made_earlier
from game.tournaments.standings import contenders

OPEN_FOR = timedelta(days=3)
# That a player has made, and that wait for an answer: in all, and from any one rival.
MOST_WAITING = 50
MOST_WAITING_ON_ONE = 3


class ChallengeState(StrEnum):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    FINISHED = "finished"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


class HeadToHeadJson(TypedDict):
    """Finished challenges, from the caller's side. One in which nobody won a deal is drawn."""

    won: int
    lost: int
    drawn: int


def state_of(challenge: Tournament, now: datetime) -> ChallengeState:
    if challenge.called_off:
        is_declined = challenge.called_off == CalledOff.DECLINED
        return ChallengeState.DECLINED if is_declined else ChallengeState.WITHDRAWN
    if challenge.phase(now) is TournamentPhase.FINISHED:
        return ChallengeState.FINISHED if challenge.accepted else ChallengeState.EXPIRED
    return ChallengeState.ACCEPTED if challenge.accepted else ChallengeState.WAITING


def challenges_of(player: User | None) -> QuerySet[Tournament]:
    theirs = Q(organiser=player) | Q(rival=player) if player else Q(pk__in=())
    return tournaments().filter(theirs, kind=TournamentKind.CHALLENGE)


def with_leader(challenges: QuerySet[Tournament]) -> QuerySet[Any]:
    """Adds `leader_id`: whoever is first, if they have won a deal."""
    leading = contenders().filter(tournament=OuterRef("pk"), wins__gt=0).values("player")
    return challenges.annotate(leader_id=Subquery(leading[:1]))


def head_to_head(player: User | None, other: User, now: datetime) -> HeadToHeadJson:
    between = challenges_of(player).filter(Q(organiser=other) | Q(rival=other))
    finished = with_leader(between.filter(accepted=True, called_off="", ends_at__lte=now))
    winners = Counter(() if player == other else finished.values_list("leader_id", flat=True))
    drawn, lost = winners.pop(None, 0), winners.pop(other.pk, 0)
    return {"won": winners.total(), "lost": lost, "drawn": drawn}


@transaction.atomic
def create_challenge(
    challenger: User,
    rival: User | None,
    now: datetime,
    idempotency_key: str = "",
    *,
    rules: Rules,
    **settings: object,
) -> tuple[Tournament, bool]:
    """With no rival, it is for whoever first takes up its link. Also says whether it is new."""
    lock_player(challenger.pk)
    if earlier := made_earlier(challenger, idempotency_key):
        return earlier, False
    if rival:
        require_may_contact(challenger, rival)
    _require_room(challenger, rival, now)
    challenge = Tournament.objects.create(
        kind=TournamentKind.CHALLENGE,
        organiser=challenger,
        rival=rival,
        idempotency_key=idempotency_key,
        bots=True,
        rules_key=rules.key,
        starts_at=now,
        ends_at=now + OPEN_FOR,
        due_at=now + OPEN_FOR,
        **settings,
    )
    Entry.objects.create(tournament=challenge, player=challenger, joined_at=now, finished_at=now)
    if rival:
        tell([rival.pk], notices.CHALLENGED, challenge.pk, now, sender=challenger)
    return challenge, True


def _require_room(challenger: User, rival: User | None, now: datetime) -> None:
    made = challenger.tournaments_organised.filter(kind=TournamentKind.CHALLENGE)
    waiting = list(made.filter(accepted=False, ends_at__gt=now).values_list("rival", flat=True))
    if len(waiting) >= MOST_WAITING:
        message = f"{MOST_WAITING} of your challenges are waiting for an answer. Withdraw one."
        raise RefusalError("too_many_challenges", message, status=409)
    if rival and waiting.count(rival.pk) >= MOST_WAITING_ON_ONE:
        message = f"{rival} has yet to answer {MOST_WAITING_ON_ONE} of your challenges."
        raise RefusalError("too_many_challenges", message, status=409)


@transaction.atomic
def rematch(challenge: Tournament, player: User, now: datetime) -> tuple[Tournament, bool]:
    """The same again, on fresh deals. If both ask, the second accepts the first one's."""
    lock_player(player.pk)
    _require_side(challenge, player, challenge.organiser_id, challenge.rival_id)
    challenge = lock_tournament(challenge.pk)
    other = challenge.rival if challenge.organiser == player else challenge.organiser
    if state_of(challenge, now) is not ChallengeState.FINISHED or not (other and other.is_active):
        raise RefusalError("no_rematch", "A rematch needs a finished challenge.", status=409)
    if asked := Tournament.objects.filter(previous=challenge).first():
        if asked.phase(now) is not TournamentPhase.FINISHED:
            enter(asked, player, now)
            return asked, False
        Tournament.objects.filter(pk=asked.pk).update(previous=None)
    same = {field: getattr(challenge, field) for field in ("deals", "grade", "hints")}
    return create_challenge(
        player, other, now, "", rules=challenge.rules, previous=challenge, **same
    )


@transaction.atomic
def decline(challenge: Tournament, player: User, now: datetime) -> None:
    _require_side(challenge, player, challenge.rival_id)
    _call_off_unanswered(challenge, now, CalledOff.DECLINED)
    tell(filter(None, [challenge.organiser_id]), notices.DECLINED, challenge.pk, now, sender=player)


@transaction.atomic
def take_back(challenge: Tournament, player: User, now: datetime) -> None:
    _require_side(challenge, player, challenge.organiser_id)
    _call_off_unanswered(challenge, now, CalledOff.WITHDRAWN)
    resign_open_games(challenge, now)


def call_off_all(challenges: QuerySet[Tournament], now: datetime) -> None:
    """Nobody is told, and they count for neither side."""
    unfinished = challenges.filter(ends_at__gt=now).order_by("pk")
    for pk in list(unfinished.values_list("pk", flat=True)):
        _call_off(lock_tournament(pk), now, CalledOff.WITHDRAWN)


def follow_block(player: User, other: User, now: datetime, **_: Any) -> None:
    """One that was accepted goes on, so that a block is no way out of a loss."""
    call_off_all((challenges_of(player) & challenges_of(other)).filter(accepted=False), now)


def _require_side(challenge: Tournament, player: User, *sides: int | None) -> None:
    if not challenge.is_challenge or player.pk not in sides:
        raise RefusalError("not_your_challenge", "That is not yours to do.", status=403)


def _call_off_unanswered(challenge: Tournament, now: datetime, reason: CalledOff) -> None:
    challenge = lock_tournament(challenge.pk)
    if challenge.called_off == reason:
        return
    require_unfinished(challenge, now)
    if challenge.accepted:
        raise RefusalError("already_accepted", "This challenge has been accepted.", status=409)
    _call_off(challenge, now, reason)


def _call_off(challenge: Tournament, now: datetime, reason: CalledOff) -> None:
    end_early(challenge, now, reason)
    withdraw(notices.CHALLENGED, challenge.pk)

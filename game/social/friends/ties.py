"""Following and blocking. Each is harmless to repeat."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from accounts.locks import lock_player, lock_players
from accounts.models import User
from common.refusals import NotFoundError, RefusalError
from game.social.clubs.notices import INVITED
from game.social.friends.contact import require_another, require_no_block
from game.social.inbox.kinds import Wording, register
from game.social.inbox.telling import tell, withdraw_from
from game.social.models import Stance, Tie
from game.social.signals import player_blocked

MOST_TIES = {Stance.FOLLOWING: 500, Stance.BLOCKING: 1000}

FOLLOWED = register(
    "follower",
    User.objects.filter(is_active=True),
    lambda _, follower: Wording(f"{follower} now follows you.", follower.get_absolute_url()),
    key="public_id",
)


def ties_of(player: User, stance: Stance) -> QuerySet[Tie]:
    return player.ties.filter(stance=stance, other__is_active=True)


def followers_of(player: User) -> QuerySet[Tie]:
    return player.ties_to.filter(stance=Stance.FOLLOWING, player__is_active=True)


def stance_of(player: User | None, other: User) -> Stance | None:
    tie = player and player.ties.filter(other=other).first()
    return Stance(tie.stance) if tie else None


@transaction.atomic
def follow(player: User, other: User, now: datetime) -> None:
    _lock_both(player, other)
    require_no_block(player, other)
    _tie(player, other, Stance.FOLLOWING, now)
    tell([other.pk], FOLLOWED, player.public_id, now, sender=player)


@transaction.atomic
def block(player: User, other: User, now: datetime) -> None:
    """Ends the following both ways, and takes back whatever they have sent."""
    require_another(player, other)
    _lock_both(player, other)
    _tie(player, other, Stance.BLOCKING, now)
    untie(other, player, Stance.FOLLOWING)
    sent = player.notices.filter(sender=other, kind=INVITED.code)
    player.club_invitations.filter(club__in=sent.values("subject")).delete()
    withdraw_from(other, player)
    player_blocked.send(Tie, player=player, other=other, now=now)


def untie(player: User, other: User, stance: Stance) -> None:
    player.ties.filter(other=other, stance=stance).delete()


def _lock_both(player: User, other: User) -> None:
    found = lock_players([player.pk, other.pk])
    lock_player(player.pk)
    if other.pk not in found or found[other.pk].fate:
        raise NotFoundError("player")


def _tie(player: User, other: User, stance: Stance, now: datetime) -> None:
    held = ties_of(player, stance)
    if held.filter(other=other).exists():
        return
    if held.count() >= (most := MOST_TIES[stance]):
        message = f"You are {stance} {most:,} players, which is the most. Drop one first."
        raise RefusalError("too_many_players", message, status=409)
    Tie.objects.update_or_create(
        player=player, other=other, defaults={"stance": stance, "made_at": now}
    )

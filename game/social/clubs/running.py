"""Founding a club, and what its owner, its admins and the moderators do to it."""

from datetime import datetime

from django.db import transaction

from accounts.finding import find_player
from accounts.locks import lock_player
from accounts.models import User
from common.refusals import NotFoundError, RefusalError
from game.social.clubs import notices
from game.social.clubs.joining import changing, drop_invitation, require_room_for_a_club
from game.social.clubs.offices import appoint, close, end_membership, lock_clubs
from game.social.clubs.roles import members_of, require_role
from game.social.inbox.telling import tell, withdraw
from game.social.models import Club, Membership, Role, new_invite

MOST_OWNED = 10


@transaction.atomic
def found_club(
    owner: User, now: datetime, idempotency_key: str = "", *, name: str, private: bool
) -> tuple[Club, bool]:
    """The club, and whether it is new. Repeating a request with its key gives the same club."""
    lock_player(owner.pk)
    earlier = owner.club_memberships.filter(idempotency_key=idempotency_key, left_at=None)
    if idempotency_key and (membership := earlier.first()):
        return membership.club, False
    require_room_for_a_club(owner)
    _require_room_to_own(owner)
    club = Club.objects.create(name=name, private=private, created_at=now)
    club.memberships.create(
        player=owner, role=Role.OWNER, joined_at=now, idempotency_key=idempotency_key
    )
    return club, True


def configure_club(
    slug: str, owner: User, now: datetime, name: str | None = None, private: bool | None = None
) -> None:
    with changing(slug, owner, Role.OWNER) as club:
        if club.name_fixed and name not in (None, club.name):
            message = "A moderator chose this club's name, so it cannot be changed."
            raise RefusalError("name_fixed", message, status=409)
        club.name = name or club.name
        club.private = club.private if private is None else private
        club.save(update_fields=["name", "private"])


def replace_invite(slug: str, admin: User, now: datetime) -> None:
    with changing(slug, admin, Role.ADMIN) as club:
        _replace_invite(club)


def remove_member(
    slug: str, admin: User, now: datetime, username: str, replace_invite: bool = False
) -> None:
    """For someone who is only invited, it takes the invitation back."""
    with changing(slug, admin) as club:
        role, player = require_role(club, admin, Role.ADMIN), find_player(username)
        if not drop_invitation(slug, player):
            membership = _membership(club, player)
            if not role.outranks(Role(membership.role)):
                message = "Only the owner can remove an admin, and nobody can remove the owner."
                raise RefusalError("outranked", message, status=403)
            end_membership(membership, now, removed=True)
            tell([player.pk], notices.REMOVED, slug, now)
        if replace_invite:
            _replace_invite(club)


def set_role(slug: str, owner: User, now: datetime, username: str, role: str) -> None:
    """Making someone the owner hands the club over."""
    with changing(slug, owner, Role.OWNER) as club:
        membership = _membership(club, find_player(username))
        if membership.role == role:
            return
        if membership.player_id == owner.pk:
            message = "Hand the club over to another member first."
            raise RefusalError("owner_must_hand_over", message, status=409)
        if role == Role.OWNER:
            _require_room_to_own(membership.player)
        appoint(membership, Role(role), now)


def close_club(slug: str, owner: User, now: datetime) -> None:
    with changing(slug, owner, Role.OWNER) as club:
        close(club, now, owner.pk)


@transaction.atomic
def impose_name(slug: str, name: str, now: datetime) -> None:
    """A moderator's rename, which the owner cannot undo."""
    (club,) = lock_clubs([slug])
    club.name, club.name_fixed = name, True
    club.save(update_fields=["name", "name_fixed"])
    officers = members_of(club).exclude(role=Role.MEMBER).values_list("player", flat=True)
    withdraw(notices.RENAMED, slug)
    tell(officers, notices.RENAMED, slug, now)


@transaction.atomic
def impose_closure(slug: str, now: datetime) -> None:
    (club,) = lock_clubs([slug])
    if not club.closed_at:
        close(club, now)


def _membership(club: Club, player: User) -> Membership:
    membership = members_of(club).filter(player=player).first()
    if membership is None:
        raise NotFoundError("member")
    return membership


def _replace_invite(club: Club) -> None:
    club.invite = new_invite()
    club.save(update_fields=["invite"])


def _require_room_to_own(player: User) -> None:
    if player.club_memberships.filter(role=Role.OWNER).count() >= MOST_OWNED:
        message = f"{player} owns {MOST_OWNED} clubs, which is the most."
        raise RefusalError("too_many_clubs", message, status=409)

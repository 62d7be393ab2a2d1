"""How players get into a club, and out of it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from accounts.finding import find_player
from accounts.locks import lock_player
from accounts.models import User
from common.refusals import NotFoundError, RefusalError
from game.social.clubs import notices
from game.social.clubs.offices import close, end_membership, lock_clubs
from game.social.clubs.roles import club_for, clubs_of, members_of, require_role, role_of
from game.social.friends.contact import require_may_contact
from game.social.inbox.telling import tell, withdraw
from game.social.models import Club, Invitation, Membership, Role

MOST_MEMBERS = 1000
MOST_JOINED = 50
INVITATION_LASTS = timedelta(days=30)


@contextmanager
def changing(slug: str, actor: User, least: Role | None = None) -> Iterator[Club]:
    with transaction.atomic():
        lock_clubs([slug])
        club = club_for(actor, slug)
        if least:
            require_role(club, actor, least)
        yield club


def club_on_offer(viewer: User | None, slug: str, invite: str, now: datetime) -> Club:
    """As `club_for`, but a private club also shows its name to someone who is let in."""
    club = Club.objects.filter(pk=slug, closed_at=None).first()
    if club and holds_invitation(club, viewer, invite, now):
        return club
    return club_for(viewer, slug)


def holds_invitation(club: Club, player: User | None, invite: str, now: datetime) -> bool:
    """By name, or by the club's link, unless they were removed while it was that link."""
    is_current = secrets.compare_digest(invite.encode(errors="replace"), club.invite.encode())
    if player is None:
        return is_current
    if is_current and not club.memberships.filter(player=player, barred_invite=invite).exists():
        return True
    return open_invitations(now).filter(club=club, player=player).exists()


def open_invitations(now: datetime) -> QuerySet[Invitation]:
    made = Invitation.objects.filter(made_at__gt=now - INVITATION_LASTS, player__is_active=True)
    return made.order_by("pk")


def was_removed(club: Club, player: User | None) -> bool:
    return club.memberships.filter(player=player).exclude(barred_invite="").exists()


@transaction.atomic
def join_club(slug: str, player: User, now: datetime, invite: str = "") -> None:
    lock_clubs([slug])
    club = club_on_offer(player, slug, invite, now)
    if role_of(club, player):
        return
    if was_removed(club, player) and not holds_invitation(club, player, invite, now):
        message = "You were removed from this club. Only a new invitation lets you back in."
        raise RefusalError("removed", message, status=403)
    if members_of(club).count() >= MOST_MEMBERS:
        raise RefusalError("club_full", f"A club holds {MOST_MEMBERS:,} members.", status=409)
    require_room_for_a_club(player)
    # A club whose only member was banned has been waiting for an owner.
    if is_first := not members_of(club).exists():
        club.memberships.update(role=Role.MEMBER)
    role = Role.OWNER if is_first else Role.MEMBER
    fresh = {"role": role, "joined_at": now, "left_at": None, "barred_invite": ""}
    Membership.objects.update_or_create(club=club, player=player, defaults=fresh)
    drop_invitation(slug, player)
    withdraw(notices.REMOVED, slug, [player.pk])


def require_room_for_a_club(player: User) -> None:
    """Takes the player's lock."""
    lock_player(player.pk)
    if clubs_of(player).count() >= MOST_JOINED:
        message = f"You are in {MOST_JOINED} clubs, which is the most. Leave one first."
        raise RefusalError("too_many_clubs", message, status=409)


def leave_club(slug: str, player: User, now: datetime) -> None:
    """The last member to leave closes it."""
    with changing(slug, player) as club:
        membership = members_of(club).filter(player=player).first()
        if membership is None:
            return
        if membership.role != Role.OWNER:
            end_membership(membership, now)
        elif members_of(club).count() == 1:
            close(club, now, player.pk)
        else:
            message = "Hand the club over to another member before you leave, or close it."
            raise RefusalError("owner_must_hand_over", message, status=409)


def invite_player(slug: str, admin: User, now: datetime, username: str) -> None:
    with changing(slug, admin, Role.ADMIN) as club:
        player = find_player(username)
        require_may_contact(admin, player)
        if role_of(club, player):
            raise RefusalError("already_a_member", f"{player} is in this club.", status=409)
        if not holds_invitation(club, player, "", now):
            drop_invitation(slug, player)
            club.invitations.create(player=player, made_at=now)
            tell([player.pk], notices.INVITED, slug, now, sender=admin)


@transaction.atomic
def decline_invitation(slug: str, player: User) -> None:
    if not drop_invitation(slug, player):
        raise NotFoundError("invitation")


def drop_invitation(slug: str, player: User) -> bool:
    withdraw(notices.INVITED, slug, [player.pk])
    return bool(player.club_invitations.filter(club=slug).delete()[0])


def purge_invitations(now: datetime) -> None:
    lapsed = Invitation.objects.filter(made_at__lte=now - INVITATION_LASTS)
    for invitation in list(lapsed.select_related("player")):
        drop_invitation(invitation.club_id, invitation.player)

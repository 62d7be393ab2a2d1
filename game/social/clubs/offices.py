"""A club's lock, and the changes that keep it with exactly one owner until it closes."""

from collections.abc import Collection
from datetime import datetime

from game.social.clubs import notices
from game.social.clubs.roles import members_of
from game.social.inbox.telling import tell, withdraw
from game.social.models import Club, Membership, Role
from game.social.signals import club_closed, member_left


def lock_clubs(slugs: Collection[str]) -> list[Club]:
    """Every write to a club or its members holds this lock, which comes before any player's."""
    return list(Club.objects.select_for_update(no_key=True).filter(pk__in=slugs).order_by("pk"))


def appoint(membership: Membership, role: Role, now: datetime) -> None:
    """A new owner's forerunner stays on as an admin."""
    if role is Role.OWNER:
        membership.club.memberships.filter(role=Role.OWNER).update(role=Role.ADMIN)
    membership.role = role
    membership.save(update_fields=["role"])
    told = [membership.player_id]
    withdraw(notices.APPOINTED, membership.club_id, told)
    tell(told, notices.APPOINTED, membership.club_id, now, figures={"role": role})


def end_membership(membership: Membership, now: datetime, *, removed: bool = False) -> None:
    club = membership.club
    membership.role, membership.left_at = Role.MEMBER, now
    membership.barred_invite = club.invite if removed else ""
    membership.save(update_fields=["role", "left_at", "barred_invite"])
    for kind in (notices.APPOINTED, notices.RENAMED):
        withdraw(kind, club.pk, [membership.player_id])
    member_left.send(Club, club=club, player=membership.player, now=now)


def pass_on(owner: Membership, now: datetime) -> bool:
    """To the admin of longest standing, or else to such a member. False if there is nobody."""
    others = members_of(owner.club).exclude(pk=owner.pk).order_by("joined_at", "pk")
    heir = others.filter(role=Role.ADMIN).first() or others.first()
    if heir:
        appoint(heir, Role.OWNER, now)
    return heir is not None


def close(club: Club, now: datetime, closer_id: int | None = None) -> None:
    told = members_of(club).exclude(player=closer_id).values_list("player", flat=True)
    tell(told, notices.CLOSED, club.pk, now)
    club.memberships.filter(left_at=None).update(left_at=now, role=Role.MEMBER)
    club.invitations.all().delete()
    withdraw(notices.INVITED, club.pk)
    club.closed_at = now
    club.save(update_fields=["closed_at"])
    club_closed.send(Club, club=club, now=now)

"""A guest's places in clubs pass to the account that they sign in to."""

from accounts.models import User
from game.social.clubs import notices
from game.social.inbox.telling import withdraw
from game.social.models import Membership, Role


def adopt_clubs(guest: User, account: User) -> None:
    """The caller holds the clubs' locks."""
    own = {membership.club_id: membership for membership in account.club_memberships.all()}
    for theirs in guest.club_memberships.filter(club__in=own).select_related("club"):
        min(theirs, own[theirs.club_id], key=_strength).delete()
    guest.club_memberships.update(player=account)

    invited = account.club_invitations.values("club")
    guest.club_invitations.exclude(club__in=invited).update(player=account)
    joined = account.club_memberships.filter(left_at=None).values("club")
    for invitation in account.club_invitations.filter(club__in=joined):
        withdraw(notices.INVITED, invitation.club_id, [guest.pk, account.pk])
        invitation.delete()


def _strength(membership: Membership) -> tuple[bool, bool, bool, int]:
    """The higher office stays. A removal is not escaped by joining as a guest and signing in."""
    holds_office = membership.role != Role.MEMBER
    # Whoever got into a private club since its link changed had a new invitation.
    club, barred_at = membership.club, membership.barred_invite
    is_barred = barred_at == club.invite if club.private else bool(barred_at)
    return holds_office, is_barred, not membership.left_at, Role.values.index(membership.role)

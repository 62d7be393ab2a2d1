"""Who is in a club, what they may do there, and who may know of it."""

from django.db.models import Q, QuerySet

from accounts.models import User
from common.refusals import NotFoundError, RefusalError
from game.social.models import Club, Membership, Role

_WANTED = {
    Role.MEMBER: ("not_a_member", "Only this club's members can do that."),
    Role.ADMIN: ("not_an_admin", "Only this club's owner and admins can do that."),
    Role.OWNER: ("not_the_owner", "Only this club's owner can do that."),
}


def current_memberships() -> QuerySet[Membership]:
    """A banned member is hidden, and is back if the ban is lifted."""
    return Membership.objects.filter(left_at=None, player__is_active=True)


def members_of(club: Club) -> QuerySet[Membership]:
    return current_memberships().filter(club=club)


def clubs_of(player: User | None) -> QuerySet[Club]:
    if player is None:
        return Club.objects.none()
    return Club.objects.filter(pk__in=current_memberships().filter(player=player).values("club"))


def role_of(club: Club, player: User | None) -> Role | None:
    """None for anyone who is not a member now."""
    if player is None:
        return None
    role = members_of(club).filter(player=player).values_list("role", flat=True).first()
    return Role(role) if role else None


def require_role(club: Club, player: User | None, least: Role) -> Role:
    """Take the club from `club_for`, since this refusal admits that it exists."""
    role = role_of(club, player)
    if role is None or least.outranks(role):
        raise RefusalError(*_WANTED[least], status=403)
    return role


def visible_clubs(viewer: User | None) -> QuerySet[Club]:
    """The one rule: to anyone but its members, a private club does not exist."""
    own = Q(pk__in=clubs_of(viewer).values("pk"))
    return Club.objects.filter(Q(private=False) | own, closed_at=None)


def club_for(viewer: User | None, slug: str) -> Club:
    club = visible_clubs(viewer).filter(pk=slug).first()
    if club is None:
        raise NotFoundError("club")
    return club

"""Clubs and their members as the API and the pages show them."""

import re
from datetime import datetime
from typing import Any, TypedDict
from unicodedata import normalize

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import User
from common.api.shapes import Moment
from game.social.clubs.joining import holds_invitation
from game.social.clubs.roles import (
    clubs_of,
    current_memberships,
    members_of,
    role_of,
    visible_clubs,
)
from game.social.friends.presentation import PersonJson, person_json
from game.social.models import Club, Membership, Role

LARGEST_FIRST = ("-size", "slug")


class ListedClubJson(TypedDict):
    slug: str
    name: str
    private: bool
    members: int
    created_at: Moment


class ClubJson(ListedClubJson):
    """`role` is the caller's. `invited` says that an invitation by name is waiting for them.

    `invite` is the secret of the club's link, which only its owner and admins are given.
    """

    role: Role | None
    invited: bool
    invite: str | None


class ClubMemberJson(PersonJson):
    role: Role
    joined_at: Moment


def listed_clubs(
    viewer: User | None, search: str = "", member: User | None = None
) -> QuerySet[Any]:
    """Each has its `size`."""
    clubs = visible_clubs(viewer)
    if search:
        # SQLite's LIKE knows the case of ASCII only.
        clubs = clubs.filter(name__iregex=re.escape(normalize("NFC", search)))
    if member:
        clubs = clubs.filter(pk__in=clubs_of(member).values("pk"))
    members = current_memberships().filter(club=OuterRef("pk")).values("club")
    return clubs.annotate(size=Coalesce(Subquery(members.annotate(n=Count("pk")).values("n")), 0))


def listed_club_json(club: Club, size: int) -> ListedClubJson:
    return {
        "slug": club.slug,
        "name": club.name,
        "private": club.private,
        "members": size,
        "created_at": club.created_at.isoformat(),
    }


def club_json(club: Club, viewer: User | None, now: datetime) -> ClubJson:
    role = role_of(club, viewer)
    return {
        **listed_club_json(club, members_of(club).count()),
        "role": role,
        "invited": role is None and holds_invitation(club, viewer, "", now),
        "invite": club.invite if role and role.outranks(Role.MEMBER) else None,
    }


def member_json(membership: Membership) -> ClubMemberJson:
    return {
        **person_json(membership.player),
        "role": Role(membership.role),
        "joined_at": membership.joined_at.isoformat(),
    }

"""A guest's clubs, follows, blocks and notices pass to the account. A club outlasts its owner."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any, TypedDict

from django.db.models import Exists, OuterRef, QuerySet

from accounts.lifecycle import RowKeeper
from accounts.models import User
from common import server_time
from common.api.shapes import Moment
from common.batches import delete_batch, first_batch, shown_in_batches
from game.live.wakeups import announce
from game.social.clubs.merging import adopt_clubs
from game.social.clubs.offices import close, lock_clubs, pass_on
from game.social.friends.merging import adopt_ties
from game.social.friends.privacy import PrivacyJson, privacy_json
from game.social.inbox.telling import Figure, inbox_topic
from game.social.models import Invitation, Membership, Notice, Privacy, Role, Stance, Tie


class ExportedMembership(TypedDict):
    """`name` is null for a private club that you are no longer in."""

    club: str
    name: str | None
    role: Role
    joined_at: Moment
    left_at: Moment | None
    removed: bool


class ExportedTie(TypedDict):
    player: str
    stance: Stance
    since: Moment


class ExportedNotice(TypedDict):
    kind: str
    subject: str
    figures: dict[str, Figure]
    at: Moment


class SocialExport(TypedDict):
    clubs: Iterator[list[ExportedMembership]]
    club_invitations: list[str]
    follows_and_blocks: Iterator[list[ExportedTie]]
    privacy: PrivacyJson
    notices: Iterator[list[ExportedNotice]]


class Keeper(RowKeeper):
    tables = {
        Membership: "clubs",
        Invitation: "club_invitations",
        Tie: "follows_and_blocks",
        Privacy: "privacy",
        Notice: "notices",
    }

    def achievements(self) -> list[QuerySet[Any]]:
        return [Membership.objects.filter(left_at=None)]

    def lock_ahead(self, player_ids: Collection[int]) -> None:
        theirs = Membership.objects.filter(player__in=player_ids)
        lock_clubs(list(theirs.values_list("club", flat=True)))

    def merge(self, guest: User, account: User) -> None:
        adopt_clubs(guest, account)
        adopt_ties(guest, account)
        guest.notices.filter(sender=account).delete()
        account.notices.filter(sender=guest).delete()

    def merge_step(self, guest: User, account: User) -> bool:
        same = {name: OuterRef(name) for name in ("kind", "subject", "occasion")}
        news = guest.notices.exclude(Exists(account.notices.filter(**same)))
        if first_batch(news).update(player=account):
            announce(inbox_topic(account.pk))
            return True
        return bool(first_batch(guest.notices_sent.all()).update(sender=account))

    def follow(self, player: User) -> None:
        """A banned owner keeps only a club that has nobody else."""
        for owner in () if player.is_active else _owned_by(player):
            pass_on(owner, server_time.now())

    def follow_step(self, player: User) -> bool:
        return not player.is_active and delete_batch(player.notices_sent.all())

    def delete(self, player: User) -> None:
        now = server_time.now()
        for owner in _owned_by(player):
            if not pass_on(owner, now):
                close(owner.club, now, player.pk)

    def delete_step(self, player: User) -> bool:
        held = (player.notices, player.notices_sent, player.ties, player.ties_to)
        return any(delete_batch(rows.all()) for rows in held)

    def export(self, player: User, now: datetime) -> SocialExport:
        memberships = player.club_memberships.select_related("club")
        ties = player.ties.select_related("other")
        return {
            "clubs": shown_in_batches(memberships, ("pk",), _exported_membership),
            "club_invitations": list(player.club_invitations.values_list("club", flat=True)),
            "follows_and_blocks": shown_in_batches(ties, ("pk",), _exported_tie),
            "privacy": privacy_json(player),
            "notices": shown_in_batches(player.notices.all(), ("pk",), _exported_notice),
        }


def _owned_by(player: User) -> QuerySet[Membership]:
    return player.club_memberships.filter(role=Role.OWNER).select_related("club")


def _exported_membership(membership: Membership) -> ExportedMembership:
    club, left_at = membership.club, membership.left_at
    return {
        "club": club.slug,
        "name": None if left_at and club.private else club.name,
        "role": Role(membership.role),
        "joined_at": membership.joined_at.isoformat(),
        "left_at": left_at.isoformat() if left_at else None,
        "removed": bool(membership.barred_invite),
    }


def _exported_tie(tie: Tie) -> ExportedTie:
    since = tie.made_at.isoformat()
    return {"player": tie.other.public_id, "stance": Stance(tie.stance), "since": since}


def _exported_notice(notice: Notice) -> ExportedNotice:
    return {
        "kind": notice.kind,
        "subject": notice.subject,
        "figures": notice.figures,
        "at": notice.told_at.isoformat(),
    }

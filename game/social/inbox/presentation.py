"""Notices in words, with everything named as it is now."""

from collections.abc import Sequence
from typing import Any, TypedDict

from django.db.models import QuerySet

from common.api.shapes import Moment
from game.social.friends.presentation import PersonJson, person_json
from game.social.inbox.kinds import KINDS, Wording
from game.social.inbox.telling import Figure
from game.social.models import Notice

NEWEST_FIRST = ("-pk",)
_GONE = Wording("What this was about is no longer there.")


class NoticeJson(TypedDict):
    """`kind`, `subject` and `figures` are for programs, and `text` and `link` for people.

    `subject` is the id of what it is about: a club, a tournament, a game or a player.
    """

    id: int
    kind: str
    subject: str
    figures: dict[str, Figure]
    sender: PersonJson | None
    at: Moment
    unread: bool
    text: str
    link: str | None


def notices_of(player_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(player=player_id).select_related("sender")


def unread_count(player_id: int) -> int:
    return Notice.objects.filter(player=player_id, unread=True).count()


def notices_json(notices: Sequence[Notice]) -> list[NoticeJson]:
    subjects = {code: _subjects(code, notices) for code in {notice.kind for notice in notices}}
    return [_notice_json(notice, subjects[notice.kind].get(notice.subject)) for notice in notices]


def _subjects(code: str, notices: Sequence[Notice]) -> dict[str, Any]:
    kind, keys = KINDS[code], {notice.subject for notice in notices if notice.kind == code}
    found = kind.subjects.filter(**{f"{kind.key}__in": keys})
    return {str(getattr(subject, kind.key)): subject for subject in found}


def _notice_json(notice: Notice, subject: Any) -> NoticeJson:
    text, link = _GONE if subject is None else KINDS[notice.kind].word(notice, subject)
    return {
        "id": notice.pk,
        "kind": notice.kind,
        "subject": notice.subject,
        "figures": notice.figures,
        "sender": person_json(notice.sender) if notice.sender else None,
        "at": notice.told_at.isoformat(),
        "unread": notice.unread,
        "text": text,
        "link": link,
    }

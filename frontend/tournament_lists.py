"""The rows of the lists of tournaments and challenges."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from accounts.models import User
from game.tournaments.api.presentation import listed_json
from game.tournaments.challenges import ChallengeState, challenges_of, state_of, with_leader
from game.tournaments.listing import LATEST_FIRST
from game.tournaments.models import Tournament

OPEN_CHALLENGES_SHOWN = 50
PAST_CHALLENGES_SHOWN = 5


def listed_rows(
    tournaments: Sequence[Tournament], viewer: User | None, now: datetime
) -> list[dict[str, Any]]:
    shown = listed_json(tournaments, viewer, now)
    return [{**row, "event": event} for row, event in zip(shown, tournaments, strict=True)]


def challenge_rows(viewer: User | None, now: datetime) -> list[dict[str, Any]]:
    """Those that are open, and the last few. Each has a word for how it stands."""
    if viewer is None:
        return []
    own = with_leader(challenges_of(viewer)).order_by(*LATEST_FIRST)
    challenges = [
        *own.filter(ends_at__gt=now)[:OPEN_CHALLENGES_SHOWN],
        *own.filter(ends_at__lte=now)[:PAST_CHALLENGES_SHOWN],
    ]
    return [
        {
            "event": challenge,
            "other": _opponent(challenge, viewer),
            "standing": _standing(challenge, viewer, now),
            "is_open": challenge.ends_at > now,
        }
        for challenge in challenges
    ]


def _opponent(challenge: Tournament, viewer: User) -> str:
    other = challenge.rival if challenge.organiser == viewer else challenge.organiser
    if other and other.is_active:
        return other.username
    return "Someone" if other or challenge.accepted or challenge.rival == viewer else "By link"


def _standing(challenge: Any, viewer: User, now: datetime) -> str:
    match state := state_of(challenge, now):
        case ChallengeState.WAITING if challenge.rival == viewer:
            return "Answer"
        case ChallengeState.ACCEPTED:
            return "Under way"
        case ChallengeState.FINISHED:
            return {None: "Drawn", viewer.pk: "Won"}.get(challenge.leader_id, "Lost")
    return state.capitalize()

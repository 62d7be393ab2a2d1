"""Tournaments as the API and the sockets show them. None of it tells anything of a deal."""

from collections.abc import Sequence
from datetime import datetime
from typing import TypedDict

from django.db.models import Count

from accounts.models import User
from common.api.shapes import Moment
from common.refusals import Problem, RefusalError
from game.engine.rules import RulesJson
from game.social.friends.presentation import PersonJson, person_json
from game.tournaments.audience import may_manage
from game.tournaments.challenges import ChallengeState, HeadToHeadJson, head_to_head, state_of
from game.tournaments.entering import entry_of, require_admitted
from game.tournaments.models import (
    Access,
    CalledOff,
    Entry,
    EntryStanding,
    Tournament,
    TournamentKind,
    TournamentPhase,
)
from game.tournaments.standings import EntrantJson, contenders, field_of, own_row


class TournamentClubJson(TypedDict):
    slug: str
    name: str


class ChallengeJson(TypedDict):
    """The challenger is the `organiser`. `rival` is null until somebody takes up a link."""

    state: ChallengeState
    rival: PersonJson | None


class TournamentFactsJson(TypedDict):
    """What is the same for everyone. One that was `called_off` ended then."""

    id: str
    kind: TournamentKind
    name: str
    organiser: PersonJson | None
    access: Access
    club: TournamentClubJson | None
    guests: bool
    bots: bool
    rules: RulesJson
    deals: int
    grade: int | None
    hints: bool
    phase: TournamentPhase
    starts_at: Moment
    ends_at: Moment
    time_zone: str
    weekly: bool
    called_off: CalledOff | None
    challenge: ChallengeJson | None


class ListedTournamentJson(TournamentFactsJson):
    """`entered` says whether the caller is in it, and has not left."""

    entered: bool
    entrants: int


class TournamentOutlineJson(TournamentFactsJson):
    """All that does not come from the standings."""

    entered: bool
    refusal: Problem | None
    may_manage: bool
    sequel: str | None
    head_to_head: HeadToHeadJson | None


class TournamentJson(TournamentOutlineJson):
    """`me` is the caller's row in the standings, and `refusal` is why they could not play.

    `sequel` is next week's, or a rematch. `head_to_head` is for the two in a challenge.
    """

    entrants: int
    me: EntrantJson | None


def facts_json(tournament: Tournament, now: datetime) -> TournamentFactsJson:
    club, challenge = tournament.club, None
    if tournament.is_challenge:
        challenge = ChallengeJson(state=state_of(tournament, now), rival=_who(tournament.rival))
    return {
        "id": tournament.pk,
        "kind": TournamentKind(tournament.kind),
        "name": str(tournament),
        "organiser": _who(tournament.organiser),
        "access": Access(tournament.access),
        "club": {"slug": club.slug, "name": club.name} if club else None,
        "guests": tournament.guests,
        "bots": tournament.bots,
        "rules": tournament.rules.to_json(),
        "deals": tournament.deals,
        "grade": tournament.grade,
        "hints": tournament.hints,
        "phase": tournament.phase(now),
        "starts_at": tournament.starts_at.isoformat(),
        "ends_at": tournament.ends_at.isoformat(),
        "time_zone": tournament.time_zone,
        "weekly": tournament.weekly_at is not None,
        "called_off": CalledOff(tournament.called_off) if tournament.called_off else None,
        "challenge": challenge,
    }


def listed_json(
    tournaments: Sequence[Tournament], viewer: User | None, now: datetime
) -> list[ListedTournamentJson]:
    ids = [tournament.pk for tournament in tournaments]
    fields = contenders().filter(tournament__in=ids).order_by().values_list("tournament")
    counts = dict(fields.annotate(Count("pk")))
    own = Entry.objects.filter(tournament__in=ids, player=viewer, standing=EntryStanding.ENTERED)
    entered = set(own.values_list("tournament", flat=True)) if viewer else set()
    return [
        {**facts_json(each, now), "entrants": counts.get(each.pk, 0), "entered": each.pk in entered}
        for each in tournaments
    ]


def tournament_json(tournament: Tournament, viewer: User | None, now: datetime) -> TournamentJson:
    return {
        **outline_json(tournament, viewer, now),
        "entrants": field_of(tournament).count(),
        "me": own_row(tournament, viewer.pk, now) if viewer else None,
    }


def outline_json(
    tournament: Tournament, viewer: User | None, now: datetime
) -> TournamentOutlineJson:
    entry = entry_of(tournament, viewer)
    has_sequels = tournament.is_challenge or tournament.weekly_at is not None
    sequel = getattr(tournament, "sequel", None) if has_sequels else None
    return {
        **facts_json(tournament, now),
        "entered": entry is not None and entry.standing == EntryStanding.ENTERED,
        "refusal": _refusal(tournament, viewer, entry, now) if viewer else None,
        "may_manage": may_manage(tournament, viewer),
        "sequel": sequel.pk if sequel and not _has_lapsed(sequel, now) else None,
        "head_to_head": _head_to_head(tournament, viewer, now),
    }


def _has_lapsed(sequel: Tournament, now: datetime) -> bool:
    is_expired = sequel.is_challenge and state_of(sequel, now) is ChallengeState.EXPIRED
    return is_expired or bool(sequel.called_off)


def _refusal(
    tournament: Tournament, viewer: User, entry: Entry | None, now: datetime
) -> Problem | None:
    try:
        require_admitted(tournament, viewer, entry, now)
    except RefusalError as refusal:
        return {"code": refusal.code, "message": refusal.message}
    return None


def _head_to_head(
    tournament: Tournament, viewer: User | None, now: datetime
) -> HeadToHeadJson | None:
    sides = {tournament.organiser: tournament.rival, tournament.rival: tournament.organiser}
    other = sides.get(viewer) if viewer else None
    return head_to_head(viewer, other, now) if other else None


def _who(player: User | None) -> PersonJson | None:
    return person_json(player) if player and player.is_active else None

"""Who may know of a tournament, who runs it, and who is shown its games."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import CharField, Q, QuerySet

from accounts.models import User
from common.prepared import Blank, PreparedQuery
from common.refusals import NotFoundError
from game.live.feed import ViewerId, players_among
from game.play.deals.guard import Sight
from game.play.models import Game, Status
from game.social.clubs.roles import clubs_of, members_of, role_of
from game.social.models import Club, Role
from game.tournaments.models import Access, Entry, EntryStanding, Tournament, TournamentKind
from game.tournaments.programme import event_called


def tournaments() -> QuerySet[Tournament]:
    """With all that it takes to name them."""
    return Tournament.objects.select_related("organiser", "rival", "club")


_BY_ID = PreparedQuery(lambda: tournaments().filter(pk=Blank("id", CharField())))


def find_tournament(tournament_id: str, now: datetime) -> Tournament:
    tournament = _BY_ID.first(id=tournament_id) or event_called(tournament_id, now)
    if tournament is None:
        raise NotFoundError("tournament")
    return tournament


def audience_among(tournament: Tournament, viewers: Collection[ViewerId]) -> set[ViewerId]:
    """Its id cannot be guessed, so whoever has it may look, unless a private club holds it."""
    club = tournament.club
    if club is None or not (club.private or club.closed_at):
        return set(viewers)
    members = members_of(club).filter(player__in=players_among(viewers))
    return set(members.values_list("player", flat=True))


def tournament_for(viewer: User | None, tournament_id: str, now: datetime) -> Tournament:
    tournament = find_tournament(tournament_id, now)
    if not audience_among(tournament, [viewer.pk if viewer else None]):
        raise NotFoundError("tournament")
    return tournament


def listed_for(viewer: User | None, only_own: bool = False) -> QuerySet[Tournament]:
    """The open ones, and the viewer's own and their clubs'. Challenges have a list of their own."""
    shown = Q(pk__in=())
    if not only_own:
        shown |= Q(access=Access.OPEN) & (Q(organiser=None) | Q(organiser__is_active=True))
    if viewer:
        entered = Entry.objects.filter(player=viewer, standing=EntryStanding.ENTERED)
        theirs = Q(organiser=viewer) | Q(pk__in=entered.values("tournament"))
        shown |= theirs & Q(club=None) | Q(club__in=clubs_of(viewer).values("pk"))
    return tournaments().filter(shown, called_off="").exclude(kind=TournamentKind.CHALLENGE)


def is_admin(club: Club, player: User | None) -> bool:
    return role_of(club, player) in (Role.ADMIN, Role.OWNER)


def may_manage(tournament: Tournament, player: User | None) -> bool:
    """A club's tournaments are its admins', whoever made them."""
    if player is None or tournament.kind != TournamentKind.ORGANISED:
        return False
    if tournament.club:
        return is_admin(tournament.club, player)
    return tournament.organiser_id == player.pk


def sight_of_game(game: Game, viewer: User | None, **_: Any) -> Sight:
    """Others' cards are for an entrant who has no deal left to use them on."""
    if not game.terms.in_rounds:
        return Sight.NOTHING
    tournament = tournaments().filter(rounds=game.race_id).first()
    if tournament is None or not audience_among(tournament, [viewer.pk if viewer else None]):
        return Sight.NOTHING
    finished = tournament.games.exclude(status=Status.PLAYING)
    is_done = viewer is not None and finished.filter(player=viewer).count() == tournament.deals
    return Sight.BOARDS if is_done else Sight.PROGRESS

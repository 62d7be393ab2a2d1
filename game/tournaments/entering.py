"""Joining, reacting and leaving."""

from datetime import datetime

from django.db import transaction
from django.db.models import BigIntegerField, CharField

from accounts.locks import lock_player
from accounts.models import User
from common.prepared import Blank, PreparedQuery
from common.refusals import RefusalError
from game.live.wakeups import announce
from game.play.log.playing import resign_if_open
from game.play.models import Status
from game.races.core.reactions import react
from game.social.clubs.roles import require_role
from game.social.friends.contact import require_no_block
from game.social.inbox.telling import tell
from game.social.models import Role
from game.tournaments import notices
from game.tournaments.locks import lock_tournament, require_unfinished
from game.tournaments.models import Entry, EntryStanding, Tournament
from game.tournaments.programme import store
from game.tournaments.topics import reactions_topic, tournament_topic

MOST_ENTRANTS = 2000

_ENTRY = PreparedQuery(
    lambda: Entry.objects.filter(
        tournament=Blank("tournament", CharField()), player=Blank("player", BigIntegerField())
    )
)


def entry_of(tournament: Tournament, player: User | None) -> Entry | None:
    return _ENTRY.first(tournament=tournament.pk, player=player.pk) if player else None


def require_admitted(
    tournament: Tournament, player: User, entry: Entry | None, now: datetime
) -> None:
    """Asked again for each deal, since a member may have been removed from the club."""
    require_unfinished(tournament, now)
    if entry and entry.standing == EntryStanding.REMOVED:
        raise RefusalError("removed", "You were removed from this tournament.", status=403)
    if tournament.club:
        require_role(tournament.club, player, Role.MEMBER)
    if player.is_bot and not tournament.bots:
        raise RefusalError("no_bots", "This tournament is for people, and not bots.", status=403)
    if player.is_guest and not tournament.guests:
        raise RefusalError("account_needed", "Sign up to enter this tournament.", status=403)
    if tournament.is_challenge and entry is None:
        if tournament.rival_id not in (None, player.pk):
            raise RefusalError("not_invited", "This challenge is someone else's.", status=403)
        if tournament.organiser:
            require_no_block(player, tournament.organiser)


@transaction.atomic
def enter(tournament: Tournament, player: User, now: datetime) -> None:
    """Harmless to repeat. It is also how a challenge is accepted."""
    player = lock_player(player.pk)
    entry = entry_of(tournament, player)
    if entry is None:
        store(tournament)
        tournament = lock_tournament(tournament.pk)
    require_admitted(tournament, player, entry, now)
    if entry is None:
        _add_entrant(tournament, player, now)
    elif entry.standing == EntryStanding.LEFT:
        Entry.objects.filter(pk=entry.pk).update(standing=EntryStanding.ENTERED)


def _add_entrant(tournament: Tournament, player: User, now: datetime) -> None:
    if tournament.entries.exclude(standing=EntryStanding.REMOVED).count() >= MOST_ENTRANTS:
        message = f"This tournament is full: it takes {MOST_ENTRANTS:,} entrants."
        raise RefusalError("tournament_full", message, status=409)
    Entry.objects.create(tournament=tournament, player=player, joined_at=now, finished_at=now)
    if tournament.is_challenge:
        tournament.rival, tournament.accepted = player, True
        tournament.save(update_fields=["rival", "accepted"])
        challenger = filter(None, [tournament.organiser_id])
        tell(challenger, notices.ACCEPTED, tournament.pk, now, sender=player)
    announce(tournament_topic(tournament.pk))


def react_in(tournament: Tournament, player: User, now: datetime, reaction: str) -> None:
    entry = entry_of(tournament, player)
    if entry is None or entry.standing != EntryStanding.ENTERED:
        raise RefusalError("not_entered", "Only its entrants can react.", status=403)
    react(reactions_topic(tournament.pk), player, now, reaction)


@transaction.atomic
def leave(tournament: Tournament, player: User, now: datetime) -> None:
    require_unfinished(tournament, now)
    if tournament.is_challenge:
        message = "A challenge cannot be left. Decline it, withdraw it, or give up its deals."
        raise RefusalError("is_a_challenge", message, status=409)
    lock_player(player.pk)
    take_out(tournament, player, now)


def take_out(tournament: Tournament, player: User, now: datetime) -> None:
    """Whoever has opened a deal stays in the standings, and loses the game that is open.

    The caller holds the player's lock.
    """
    entered = Entry.objects.filter(
        tournament=tournament.pk, player=player, standing=EntryStanding.ENTERED
    )
    if tournament.games.filter(player=player).exists():
        resign_open_games(tournament, now, player)
        entered.update(standing=EntryStanding.LEFT)
    else:
        entered.delete()
    announce(tournament_topic(tournament.pk))


def resign_open_games(tournament: Tournament, now: datetime, player: User | None = None) -> None:
    """One entrant's, or by default everyone's."""
    games = tournament.games.filter(status=Status.PLAYING).order_by("pk")
    for game in games.filter(player=player) if player else games:
        resign_if_open(game, now)

"""A guest's entries and tournaments pass to the account. A tournament outlasts its organiser."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from typing import TypedDict

from django.db.models import Q, QuerySet

from accounts.lifecycle import MergeNote, RowKeeper
from accounts.models import User
from common import server_time
from common.api.shapes import Moment
from common.batches import delete_batch, first_batch, shown_in_batches
from game.live.wakeups import announce
from game.play.merging import make_practice
from game.play.models import Game, Status
from game.tournaments.challenges import call_off_all, challenges_of
from game.tournaments.locks import lock_tournament
from game.tournaments.models import (
    Entry,
    EntryStanding,
    NameReport,
    Round,
    Tournament,
    TournamentKind,
    games_in,
)
from game.tournaments.organising import call_off
from game.tournaments.scoring import recount, with_uncounted_wins
from game.tournaments.topics import tournament_topic

_ENTRIES_PER_STEP = 8
_REMOVED = "The guest was removed from a tournament, so their games there do not count."
_REMOVED_TOO = "The guest was removed from a tournament, so you are now out of it too."


class ExportedEntry(TypedDict):
    tournament: str
    standing: EntryStanding
    joined_at: Moment
    wins: int
    stars: int
    time_ms: int


class ExportedTournament(TypedDict):
    id: str
    kind: TournamentKind
    name: str
    rules: str
    deals: int
    starts_at: Moment
    ends_at: Moment
    time_zone: str


class TournamentsExport(TypedDict):
    tournament_entries: Iterator[list[ExportedEntry]]
    tournaments_organised: Iterator[list[ExportedTournament]]
    reported_tournaments: list[str]


class Keeper(RowKeeper):
    tables = {
        Entry: "tournament_entries",
        Tournament: "tournaments_organised",
        NameReport: "reported_tournaments",
        Round: None,
    }

    def lock_before_games(self, player_ids: Collection[int]) -> None:
        entered = Entry.objects.filter(player__in=player_ids).values("tournament")
        theirs = Q(pk__in=entered) | Q(organiser__in=player_ids) | Q(rival__in=player_ids)
        unfinished = Tournament.objects.filter(theirs, ends_at__gt=server_time.now())
        list(unfinished.select_for_update(no_key=True).order_by("pk").values_list("pk"))

    def preview_merge(self, guest: User, account: User) -> Iterator[MergeNote]:
        for removed in _removals(guest):
            games = games_in(removed.tournament_id)
            message = _REMOVED if _has_won(account, games) else _REMOVED_TOO
            for game_id in games.filter(player=guest).values_list("pk", flat=True):
                yield {"code": "guest_removed", "game": game_id, "message": message}

    def prepare_merge(self, guest: User, account: User) -> None:
        """Signing in does not undo a removal, and takes no win from the account.

        So an account that has a win keeps its own entry, and the removed guest's games become
        practice. Any other account is removed too.
        """
        for removed in _removals(guest):
            games = games_in(removed.tournament_id)
            if _has_won(account, games):
                for game in games.filter(player=guest):
                    make_practice(game)
            else:
                own = account.tournament_entries.filter(tournament=removed.tournament_id)
                own.update(standing=EntryStanding.REMOVED)

    def merge(self, guest: User, account: User) -> None:
        now = server_time.now()
        call_off_all(challenges_of(guest) & challenges_of(account), now)
        guest.tournaments_organised.filter(ends_at__gt=now).update(organiser=account)
        guest.challenges_received.filter(ends_at__gt=now).update(rival=account)
        _adopt(_unfinished_entries(guest), account)
        reported = account.tournament_reports.values("tournament")
        guest.tournament_reports.exclude(tournament__in=reported).update(reporter=account)

    def merge_step(self, guest: User, account: User) -> bool:
        return bool(
            _adopt(guest.tournament_entries.all()[:_ENTRIES_PER_STEP], account)
            or first_batch(guest.tournaments_organised.all()).update(organiser=account)
            or first_batch(guest.challenges_received.all()).update(rival=account)
        )

    def rename(self, player: User) -> None:
        _announce(player)

    def follow(self, player: User) -> None:
        if not player.is_active:
            call_off_all(challenges_of(player), server_time.now())
        _announce(player)

    def follow_step(self, player: User) -> bool:
        """Becoming a bot clears the flags on a player's wins, which then count."""
        stale = with_uncounted_wins(player)[:_ENTRIES_PER_STEP] if player.is_bot else ()
        for entry in stale:
            recount(entry.tournament_id, [player.pk])
        return bool(stale)

    def delete(self, player: User) -> None:
        now = server_time.now()
        call_off_all(challenges_of(player), now)
        coming = player.tournaments_organised.filter(club=None, starts_at__gt=now).order_by("pk")
        for pk in list(coming.values_list("pk", flat=True)):
            call_off(lock_tournament(pk), now)
        player.tournament_reports.all().delete()
        _announce(player)

    def delete_step(self, player: User) -> bool:
        return bool(
            delete_batch(player.tournament_entries.all())
            or first_batch(player.tournaments_organised.all()).update(organiser=None)
            or first_batch(player.challenges_received.all()).update(rival=None)
        )

    def export(self, player: User, now: datetime) -> TournamentsExport:
        entries, organised = player.tournament_entries.all(), player.tournaments_organised.all()
        return {
            "tournament_entries": shown_in_batches(entries, ("pk",), _exported_entry),
            "tournaments_organised": shown_in_batches(organised, ("pk",), _exported_tournament),
            "reported_tournaments": list(
                player.tournament_reports.values_list("tournament", flat=True)
            ),
        }


def _removals(player: User) -> QuerySet[Entry]:
    return player.tournament_entries.filter(standing=EntryStanding.REMOVED)


def _has_won(player: User, games: QuerySet[Game]) -> bool:
    return games.filter(player=player, status__in=(Status.VERIFYING, Status.WON)).exists()


def _unfinished_entries(player: User) -> QuerySet[Entry]:
    return player.tournament_entries.filter(tournament__ends_at__gt=server_time.now())


def _announce(player: User) -> None:
    for tournament_id in _unfinished_entries(player).values_list("tournament", flat=True):
        announce(tournament_topic(tournament_id))


def _adopt(entries: Iterable[Entry], account: User) -> bool:
    """Their games have moved already, one attempt at each deal. An account's own entry stays."""
    entries = list(entries)
    for entry in entries:
        brought = Entry.objects.filter(pk=entry.pk)
        if account.tournament_entries.filter(tournament=entry.tournament_id).exists():
            brought.delete()
        else:
            brought.update(player=account)
        recount(entry.tournament_id, [account.pk])
        announce(tournament_topic(entry.tournament_id))
    return bool(entries)


def _exported_entry(entry: Entry) -> ExportedEntry:
    return {
        "tournament": entry.tournament_id,
        "standing": EntryStanding(entry.standing),
        "joined_at": entry.joined_at.isoformat(),
        "wins": entry.wins,
        "stars": entry.stars,
        "time_ms": entry.time_ms,
    }


def _exported_tournament(tournament: Tournament) -> ExportedTournament:
    return {
        "id": tournament.pk,
        "kind": TournamentKind(tournament.kind),
        "name": tournament.name,
        "rules": tournament.rules_key,
        "deals": tournament.deals,
        "starts_at": tournament.starts_at.isoformat(),
        "ends_at": tournament.ends_at.isoformat(),
        "time_zone": tournament.time_zone,
    }

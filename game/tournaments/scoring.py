"""Keeps each entry's figures equal to its player's wins. Callers hold those players' locks."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import Func, OuterRef, QuerySet, Subquery

from accounts.locks import lock_player_ids
from accounts.models import User
from game.live.jobs import enqueue
from game.live.wakeups import announce
from game.play.models import Game
from game.races.core.orders import COUNTED
from game.tournaments.models import Entry, Round, TournamentKind, games_in
from game.tournaments.topics import tournament_topic

END_IF_PLAYED_OUT = "results.end_challenge"
# For a win that the server could not time, because its clock stepped.
UNTIMED_WIN_MS = 3600 * 1000

_FIGURES = ("wins", "stars", "time_ms", "finished_at")
_figures = attrgetter(*_FIGURES)


def note_wins(wins: Iterable[Game], **_: Any) -> None:
    for tournament_id, player_ids in _note_endings(wins).items():
        recount(tournament_id, player_ids)


def note_ruling(game: Game, **_: Any) -> None:
    note_wins([game])


def note_losses(games: Iterable[Game], **_: Any) -> None:
    """A loss changes no figure, so it needs no lock."""
    _note_endings(games)


def _note_endings(games: Iterable[Game]) -> dict[str, set[int]]:
    """Wakes the games' tournaments, and gives the players in each."""
    played = [game for game in games if game.terms.in_rounds and game.race_id]
    if not played:
        return {}
    rounds = Round.objects.filter(pk__in={game.race_id for game in played})
    players: dict[str, set[int]] = defaultdict(set)
    for round_id, tournament_id, kind in rounds.values_list("pk", "tournament", "tournament__kind"):
        players[tournament_id] |= {game.player_id for game in played if game.race_id == round_id}
        announce(tournament_topic(tournament_id))
        if kind == TournamentKind.CHALLENGE:
            enqueue(END_IF_PLAYED_OUT, tournament_id)
    return players


def recount(tournament_id: str, player_ids: Collection[int]) -> None:
    if wrong := _miscounted(tournament_id, player_ids):
        # Each exists. `bulk_update` would build a CASE for every cell, while every move waits.
        Entry.objects.bulk_create(
            wrong, update_conflicts=True, unique_fields=("id",), update_fields=_FIGURES
        )
        announce(tournament_topic(tournament_id))


def with_uncounted_wins(player: User) -> QuerySet[Entry]:
    wins = games_in(OuterRef("tournament")).filter(COUNTED, player=player)
    count = Subquery(wins.annotate(count=Func("pk", function="COUNT")).values("count"))
    return player.tournament_entries.filter(wins__lt=count)


def audit_tournament(tournament_id: str, repair: bool) -> bool:
    """Whether any entry differs from its wins. With `repair`, it is then put right."""
    is_wrong = False
    for suspect in _miscounted(tournament_id):
        # Again under the lock, since a win may have been verified between the two readings.
        with transaction.atomic():
            player_ids = lock_player_ids([suspect.player_id])
            is_wrong |= bool(_miscounted(tournament_id, player_ids))
            if repair:
                recount(tournament_id, player_ids)
    return is_wrong


def _miscounted(tournament_id: str, player_ids: Collection[int] | None = None) -> list[Entry]:
    """Unsaved, with the figures that they should have."""
    # A guest's entry and games pass to the account in separate steps.
    entries = Entry.objects.filter(tournament=tournament_id, player__fate=None)
    games = games_in(tournament_id).filter(COUNTED)
    if player_ids is not None:
        entries, games = entries.filter(player__in=player_ids), games.filter(player__in=player_ids)
    wins = defaultdict(list)
    for win in games.values_list("player", "stars", "time_ms", "active_at", named=True):
        wins[win.player].append(win)
    wrong = []
    for entry in entries:
        stored, own = _figures(entry), wins[entry.player_id]
        entry.wins, entry.stars = len(own), sum(win.stars or 0 for win in own)
        entry.time_ms = sum(UNTIMED_WIN_MS if win.time_ms is None else win.time_ms for win in own)
        entry.finished_at = max((win.active_at for win in own), default=entry.joined_at)
        if _figures(entry) != stored:
            wrong.append(entry)
    return wrong

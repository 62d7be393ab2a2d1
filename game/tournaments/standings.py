"""Who is ahead. Every place, on a page, a socket, a podium or a season's table, comes from here."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypedDict

from django.db.models import Q, QuerySet, Window
from django.db.models.functions import RowNumber

from common.api.pagination import beyond, key_of
from common.sql import fetch_rows
from game.play.models import Status
from game.tournaments.models import ORDER, Entry, EntryStanding, Round, Tournament, TournamentPhase

# A win that was received just before the end may be committed this much later.
_LAST_COMMITS = timedelta(seconds=1)


class EntrantGameJson(TypedDict):
    """One entrant's game at one deal. A win that is `flagged` counts once it has been cleared."""

    game: str
    status: Status
    stars: int | None
    time_ms: int | None
    flagged: bool


class EntrantScoreJson(TypedDict):
    """`time_ms` adds up the wins. Nobody shares a `rank`."""

    rank: int
    player: str
    username: str
    bot: bool
    wins: int
    stars: int
    time_ms: int


class EntrantJson(EntrantScoreJson):
    """`games` has an item for each deal, which is null until they open it."""

    games: list[EntrantGameJson | None]


class Placed(NamedTuple):
    rank: int
    player_id: int
    player__public_id: str
    player__username: str
    player__is_bot: bool
    wins: int
    stars: int
    time_ms: int

    def score(self) -> EntrantScoreJson:
        return {
            "rank": self.rank,
            "player": self.player__public_id,
            "username": self.player__username,
            "bot": bool(self.player__is_bot),
            "wins": self.wins,
            "stars": self.stars,
            "time_ms": self.time_ms,
        }


def contenders() -> QuerySet[Entry]:
    """Of all tournaments, in order. A ban, a removal and becoming a bot take effect here."""
    admitted = Q(player__is_bot=False) | Q(tournament__bots=True)
    entries = Entry.objects.filter(admitted, player__is_active=True)
    return entries.exclude(standing=EntryStanding.REMOVED).order_by(*ORDER)


def field_of(tournament: Tournament) -> QuerySet[Entry]:
    return contenders().filter(tournament=tournament.pk)


def whole_field(tournament: Tournament) -> list[Placed]:
    ranked = field_of(tournament).annotate(rank=Window(RowNumber(), order_by=ORDER)).order_by()
    return list(map(Placed._make, sorted(fetch_rows(ranked.values_list(*Placed._fields)))))


def place_run(tournament: Tournament, entries: Sequence[Entry]) -> list[Placed]:
    """For entries that follow each other in the field, with their players. It counts once."""
    if not entries:
        return []
    ahead = field_of(tournament).filter(beyond(ORDER, key_of(entries[0], ORDER), ahead=True))
    return [_placed(rank, entry) for rank, entry in enumerate(entries, start=ahead.count() + 1)]


def _placed(rank: int, entry: Entry) -> Placed:
    player = entry.player
    who = player.pk, player.public_id, player.username, player.is_bot
    return Placed(rank, *who, entry.wins, entry.stars, entry.time_ms)


def own_row(tournament: Tournament, player_id: int, now: datetime) -> EntrantJson | None:
    own = list(field_of(tournament).filter(player=player_id).select_related("player"))
    return with_games(tournament, place_run(tournament, own), now).get(player_id)


def with_games(
    tournament: Tournament, entrants: Collection[Placed], now: datetime
) -> dict[int, EntrantJson]:
    """By player, in the order given."""
    if not entrants:
        return {}
    numbers = dict(Round.objects.filter(tournament=tournament.pk).values_list("pk", "number"))
    games = tournament.games.filter(player__in=[each.player_id for each in entrants])
    columns = ("player", "race_id", "pk", "status", "stars", "time_ms", "flag_reason")
    is_over = tournament.phase(now) is TournamentPhase.FINISHED
    cells: dict[int, dict[int | None, Any]] = defaultdict(dict)
    for player_id, round_id, pk, status, stars, time_ms, flag in fetch_rows(
        games.values_list(*columns)
    ):
        cells[player_id][numbers.get(round_id)] = {
            "game": pk,
            # The sweeper may not have come to it yet.
            "status": Status.LOST if is_over and status == Status.PLAYING else status,
            "stars": stars,
            "time_ms": time_ms,
            "flagged": bool(flag),
        }
    deals = range(1, tournament.deals + 1)
    return {
        each.player_id: {**each.score(), "games": list(map(cells[each.player_id].get, deals))}
        for each in entrants
    }


def is_final(tournament: Tournament, now: datetime) -> bool:
    """It is over, and no win is still on its way. Ask before reading the standings."""
    if tournament.phase(now) is not TournamentPhase.FINISHED:
        return False
    awaited = Q(status=Status.VERIFYING)
    if now < tournament.ends_at + _LAST_COMMITS:
        awaited |= Q(status=Status.PLAYING)
    return not tournament.games.filter(awaited).exists()

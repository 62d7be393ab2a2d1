"""`/ws/tournaments/{id}`, and what a tournament adds to its games' sockets.

Each reads one snapshot for all of a process's sockets, and looks each viewer's row up in it.
"""

from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any, NoReturn

from django.db.models import CharField

from common import server_time
from common.prepared import Blank, PreparedQuery
from common.refusals import NotFoundError
from game.live.database import in_database
from game.live.feed import FrameFor, Source, ViewerId, encoded, follow, with_own_part
from game.live.socket import Socket
from game.races.core.reactions import recent_reactions
from game.races.table_socket import RacingGameSocket
from game.tournaments.api.presentation import facts_json
from game.tournaments.audience import audience_among, find_tournament, tournament_for
from game.tournaments.models import Round, Tournament
from game.tournaments.standings import Placed, is_final, whole_field, with_games
from game.tournaments.topics import reactions_topic, tournament_topic

MOST_ROWS = 50
LEADERS_AT_TABLE = 5

_POLL_SECONDS = 1.5
_ROUND = PreparedQuery(lambda: Round.objects.filter(pk=Blank("id", CharField())))

# The part of a frame that everyone gets, and the viewers' own rows.
Reading = tuple[dict[str, Any], dict[int, Any]]
Reader = Callable[[Tournament, list[Placed], list[Placed], datetime], Reading]


class TournamentSocket(Socket):
    async def opened(self, **route: str) -> None:
        pk = route["tournament_id"]
        await in_database(tournament_for, self.player, pk, server_time.now())
        follow(_source("standings", pk, _read_standings, _hang_up, reactions_topic(pk)), self)


class TournamentGameSocket(RacingGameSocket):
    """Tells an entrant which deal this is, and then where they stand."""

    async def opened(self, **route: str) -> None:
        await super().opened(**route)
        game = self.ledger.game
        if not game.terms.in_rounds or not game.belongs_to(self.player):
            return
        if played := await in_database(_ROUND.first, id=game.race_id):
            pk = played.tournament_id
            await self.send_json({"type": "round", "tournament": pk, "number": played.number})
            follow(_source("place", pk, _read_place, _say_shut_out), self)


def _source(
    kind: str,
    tournament_id: str,
    reader: Reader,
    for_outsider: Callable[[], str],
    *more_topics: str,
) -> Source:
    """An outsider has left, or been removed from, the private club that holds it."""

    def read(viewers: Collection[ViewerId], now: datetime) -> FrameFor:
        tournament = find_tournament(tournament_id, now)
        audience, final = audience_among(tournament, viewers), is_final(tournament, now)
        field = whole_field(tournament)
        watching = [entrant for entrant in field if entrant.player_id in audience]
        shared, own = reader(tournament, field, watching, now)
        frame = {"type": kind, **shared, "total": len(field), "final": final}
        frame_for = with_own_part(frame, lambda viewer: viewer and own.get(viewer))
        return lambda viewer: frame_for(viewer) if viewer in audience else for_outsider()

    topics = [tournament_topic(tournament_id), *more_topics]
    return Source(f"tournament-{kind}/{tournament_id}", topics, _POLL_SECONDS, read, rest_factor=10)


def _hang_up() -> NoReturn:
    raise NotFoundError("tournament")


def _say_shut_out() -> str:
    """The game is still theirs, so its socket stays open."""
    return encoded({"type": "shut_out"})


def _read_standings(
    tournament: Tournament, field: list[Placed], watching: list[Placed], now: datetime
) -> Reading:
    leaders = field[:MOST_ROWS]
    rows = with_games(tournament, {*leaders, *watching}, now)
    shared = {
        "tournament": facts_json(tournament, now),
        "results": [rows[leader.player_id] for leader in leaders],
        "reactions": recent_reactions(reactions_topic(tournament.pk), now),
    }
    return shared, rows


def _read_place(
    tournament: Tournament, field: list[Placed], watching: list[Placed], now: datetime
) -> Reading:
    """No game is read: a crowd at its tables gets this one."""
    shared = {
        "name": str(tournament),
        "deals": tournament.deals,
        "ends_at": tournament.ends_at.isoformat(),
        "results": [leader.score() for leader in field[:LEADERS_AT_TABLE]],
    }
    return shared, {entrant.player_id: entrant.score() for entrant in watching}

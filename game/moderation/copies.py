"""Notices a win that repeats our solver's line or another player's, at a cost that is the same
however many have won the deal."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

from django.conf import settings
from django.core.cache import caches

from common import server_time
from game import solver
from game.engine.board import Board
from game.engine.moves import parse_move
from game.engine.referee import apply_moves
from game.engine.rules import Rules
from game.engine.state import GameState
from game.moderation.models import Case, Landmark, SolverRoute
from game.moderation.routes import (
    SUSPECT_SHARE,
    Route,
    copied_share,
    landmarks,
    route_of_game,
    route_of_line,
)
from game.play.log.ledger import Ledger
from game.play.log.store import read_ledgers
from game.play.models import Deal, Game

_MOST_COMPARED = 2
_EARLIER_WIN = "another player's earlier win"


class Source(NamedTuple):
    """Something that a win may have been copied from."""

    description: str
    route: Route
    game_id: str | None = None


class _Owner(NamedTuple):
    """The win that holds a landmark."""

    game_id: str
    player_id: int
    finished_at: datetime


def record_solver_routes(deal: Deal, **_: Any) -> None:
    """Keeps the lines that par is about to replace: a plain solve's, and the first hint's."""
    # Only a deal that the server drew has a solution this early, and only those are ranked.
    if not deal.solution or deal.solver_routes.exists():
        return
    board, rules = deal.board, deal.rules
    first = map(parse_move, deal.solution.split())
    hinted = solver.find_hint(GameState.begin(board, rules)).line
    routes = {" ".join(route_of_line(board, line, rules)) for line in (first, hinted)}
    SolverRoute.objects.bulk_create(SolverRoute(deal=deal, route=route) for route in routes)


def examine_wins(wins: Sequence[Ledger], **_: Any) -> dict[str, str]:
    """The reasons to hold back those that are whole copies. A near copy only gets a case."""
    if not (settings.FLAG_COPIES and wins):
        return {}
    routes = {win.game.pk: route_of_game(win.state) for win in wins}
    raced = [win for win in wins if win.game.race_id]
    earlier = _earlier_wins(raced, routes)
    ours = defaultdict(list)
    for stored in SolverRoute.objects.filter(deal__in={win.game.deal_id for win in wins}):
        ours[stored.deal_id].append(stored.route.split())
    cases, reasons = [], {}
    for win in wins:
        game = win.game
        sources = chain(_our_lines(win, ours[game.deal_id]), earlier.get(game.pk, ()))
        share, source = max(
            ((copied_share(routes[game.pk], source.route), source) for source in sources),
            key=itemgetter(0),
        )
        if share < SUSPECT_SHARE or game.player.is_bot:
            continue
        signal = f"Repeats {int(share * 100)}% of {source.description}."
        if share == 1:
            signal = reasons[game.pk] = f"Repeats {source.description}, move for move."
        cases.append(
            Case(game=game, signals=signal, original_id=source.game_id, opened_at=server_time.now())
        )
    Case.objects.bulk_create(cases, ignore_conflicts=True)
    return reasons


def _our_lines(win: Ledger, stored: Iterable[Route]) -> Iterator[Source]:
    deal, board, rules = win.game.deal, win.state.start, win.state.rules
    description = "our solver's solution"
    yield Source(description, _route_of_solution(board, deal.solution, rules))
    for route in stored:
        yield Source(description, route)
    for index, entry in enumerate(win.entries):
        if entry.advice:
            yield Source("the line behind a hint", _unseen_part_of_hint(win, index))


# Every win of a daily asks for the same one.
@lru_cache(maxsize=64)
def _route_of_solution(board: Board, solution: str, rules: Rules) -> Route:
    return route_of_line(board, map(parse_move, solution.split()), rules)


def _unseen_part_of_hint(win: Ledger, index: int) -> Route:
    """A hint's line begins with the player's own moves and the one shown. Those prove nothing."""
    before = Ledger.of(win.game, win.entries[:index]).state
    seen = sum(len(taken.step) for taken in before.undo_stack) + 1
    line = list(map(parse_move, win.entries[index].advice.split()[1:]))
    start, rules = before.start, before.rules
    return route_of_line(apply_moves(start, line[:seen], rules), line[seen:], rules)


def _earlier_wins(wins: Sequence[Ledger], routes: dict[str, Route]) -> dict[str, list[Source]]:
    """Claims each win's new landmarks, and finds the wins that hold most of its others."""
    keys = {win.game.pk: landmarks(routes[win.game.pk], win.game.deal_id) for win in wins}
    claims = [(key, game_id) for game_id in keys for key in keys[game_id]]
    # Of a key's claims the first stands, and in order of key, two workers cannot deadlock.
    # Writing before reading means that of two copies verified at once, one sees the other.
    firsts = sorted(dict(claims[::-1]).items())
    Landmark.objects.bulk_create(
        [Landmark(key, game_id) for key, game_id in firsts], ignore_conflicts=True
    )
    held = Landmark.objects.filter(key__in=[key for key, _ in claims])
    rows = held.values_list("key", "game", "game__player", "game__active_at")
    owners = {row[0]: _Owner._make(row[1:]) for row in rows}
    suspects = {}
    for win in wins:
        holders = Counter(owners[key] for key in keys[win.game.pk] if key in owners)
        others = [owner for owner, _ in holders.most_common() if owner.game_id != win.game.pk]
        suspects[win.game.pk] = [
            owner.game_id
            for owner in others[:_MOST_COMPARED]
            if owner.player_id != win.game.player_id and owner.finished_at <= win.active_at
        ]
    known = _routes_of(
        set(chain(*suspects.values())), {game_id: routes[game_id] for game_id in keys}
    )
    return {
        game_id: [Source(_EARLIER_WIN, known[other], other) for other in others if other in known]
        for game_id, others in suspects.items()
    }


def _routes_of(game_ids: set[str], fresh: dict[str, Route]) -> dict[str, Route]:
    """A daily's wins are compared with the same few again and again, so routes are kept."""
    kept = caches["routes"]
    routes = kept.get_many(game_ids) | fresh
    unread = read_ledgers(Game.objects.filter(pk__in=game_ids - routes.keys()))
    replayed = {ledger.game.pk: route_of_game(ledger.state) for ledger in unread}
    kept.set_many(fresh | replayed)
    return routes | replayed

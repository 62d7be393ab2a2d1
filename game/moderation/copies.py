"""Notices a win that repeats our solver's line or another player's, at a cost that is the same
however many have won the deal."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from django.conf import settings

from game import solver
from game.engine.board import Board
from game.engine.moves import parse_move
from game.engine.referee import apply_moves
from game.engine.rules import Rules
from game.engine.state import GameState
from game.moderation.cases import open_case
from game.moderation.models import Landmark, SolverRoute
from game.moderation.routes import (
    SUSPECT_SHARE,
    Route,
    copied_share,
    landmarks,
    route_of_game,
    route_of_line,
)
from game.play.ledger import Ledger
from game.play.models import RACED_MODES, Deal, Game
from game.play.store import read_ledger

_MOST_REPLAYED = 2


class Source(NamedTuple):
    """Something that a win may have been copied from."""

    description: str
    route: Route
    game: Game | None = None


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


def examine_win(win: Ledger, **_: Any) -> str:
    """The reason to hold the win back, if it is a whole copy. A near copy only gets a case."""
    if not settings.FLAG_COPIES:
        return ""
    route = route_of_game(win.state)
    earlier = _leave_landmarks(win.game, route) if win.game.mode in RACED_MODES else []
    if win.game.player.is_bot:
        return ""
    sources = [*_our_lines(win), *_earlier_wins(win, earlier)]
    share, source = max(
        ((copied_share(route, source.route), source) for source in sources),
        key=lambda match: match[0],
        default=(0, None),
    )
    if source is None or share < SUSPECT_SHARE:
        return ""
    if share < 1:
        open_case(win.game, f"Repeats {int(share * 100)}% of {source.description}.", source.game)
        return ""
    reason = f"Repeats {source.description}, move for move."
    open_case(win.game, reason, source.game)
    return reason


def _our_lines(win: Ledger) -> Iterator[Source]:
    deal, board, rules = win.game.deal, win.state.start, win.state.rules
    description = "our solver's solution"
    yield Source(description, _route_of_solution(board, deal.solution, rules))
    for route in deal.solver_routes.values_list("route", flat=True):
        yield Source(description, route.split())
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


def _leave_landmarks(game: Game, route: Route) -> list[str]:
    """Claims the route's new landmarks. Returns the games that hold most of the others."""
    keys = landmarks(route, game.deal_id)
    # Writing first means that of two copies verified at once, the second waits and sees the first.
    Landmark.objects.bulk_create(
        (Landmark(key=key, game=game) for key in keys), ignore_conflicts=True
    )
    owners = Landmark.objects.filter(key__in=keys).exclude(game=game)
    counts = Counter(owners.values_list("game_id", flat=True))
    return [game_id for game_id, _ in counts.most_common(_MOST_REPLAYED)]


def _earlier_wins(win: Ledger, game_ids: list[str]) -> Iterator[Source]:
    for other in map(read_ledger, game_ids):
        if other.game.player_id != win.game.player_id and other.active_at <= win.active_at:
            yield Source("another player's earlier win", route_of_game(other.state), other.game)

"""A run's progress against its clock, which is all that a ghost shows."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from game.engine.actions import parse_action
from game.engine.board import Board
from game.engine.moves import HOME, parse_move
from game.engine.rules import Rules
from game.engine.state import GameState
from game.play.log.clock import Clock
from game.play.log.ledger import Entry, Ledger
from game.play.models import Game

# A steady player's pace: about three minutes for a classic deal.
PACER_MOVE_MS = 4000
PACER_HOME_MS = 700
KEPT_TRACKS = 256

# [ms on the run's clock, cards home from then on], for each change.
Track = list[tuple[int, int]]


# Everyone who sits down to a daily is given the same few.
@lru_cache(KEPT_TRACKS)
def track_of_run(run: Game, seen_before_ms: int) -> Track:
    """A won game's log never changes. A merge may change how long its deal had been seen."""
    entries = map(Entry._make, run.log.order_by("seq").values_list(*Entry._fields))
    return _track(run.deal.board, run.deal.rules, entries, seen_before_ms)


def track_so_far(ledger: Ledger) -> Track:
    start, rules = ledger.state.start, ledger.state.rules
    return _track(start, rules, ledger.entries, ledger.game.seen_before_ms)


@lru_cache(KEPT_TRACKS)
def track_of_pacer(board: Board, rules: Rules, solution: str) -> Track:
    return _track(board, rules, paced(solution), 0)


def _track(board: Board, rules: Rules, entries: Iterable[Entry], first_reading_ms: int) -> Track:
    state, clock = GameState.begin(board, rules), Clock.starting_at(first_reading_ms)
    track = [(0, state.board.cards_home)]
    for entry in entries:
        state = state.after(parse_action(entry.action))
        clock = clock.after(entry.action, entry.at_ms)
        if state.board.cards_home != track[-1][1]:
            track.append((clock.last_reading, state.board.cards_home))
    return track


def paced(solution: str) -> Iterator[Entry]:
    at_ms = 0
    for move in solution.split():
        at_ms += PACER_HOME_MS if parse_move(move).target == HOME else PACER_MOVE_MS
        yield Entry(move, at_ms)

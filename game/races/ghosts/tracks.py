"""A run's progress against its clock, which is all that a ghost shows."""

from collections.abc import Iterable, Iterator

from game.engine.actions import parse_action
from game.engine.moves import HOME, parse_move
from game.engine.state import GameState
from game.play.log.clock import Clock
from game.play.log.ledger import Entry
from game.play.models import Deal

# A steady player's pace: about three minutes for a classic deal.
PACER_MOVE_MS = 4000
PACER_HOME_MS = 700

# [ms on the run's clock, cards home from then on], for each change.
Track = list[tuple[int, int]]


def track_of(deal: Deal, entries: Iterable[Entry], first_reading_ms: int = 0) -> Track:
    state, clock = GameState.begin(deal.board, deal.rules), Clock.starting_at(first_reading_ms)
    track = [(0, state.board.cards_home)]
    for entry in entries:
        state = state.after(parse_action(entry.action))
        clock = clock.after(entry.action, entry.at_ms)
        if state.board.cards_home != track[-1][1]:
            track.append((clock.last_reading, state.board.cards_home))
    return track


def paced_solution(deal: Deal) -> Iterator[Entry]:
    at_ms = 0
    for move in deal.solution.split():
        at_ms += PACER_HOME_MS if parse_move(move).target == HOME else PACER_MOVE_MS
        yield Entry(move, at_ms)

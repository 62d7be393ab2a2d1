"""Decides which positions to search, and how hard: all of them narrowly, and a few in depth."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import ceil

from game import solver
from game.engine.moves import parse_move
from game.reviews.analysis.course import Course
from game.reviews.analysis.lines import Line, follow, intents_of
from game.reviews.analysis.positions import Position
from game.solver import Budget, Outcome, Verdict

# What one search may expand.
NARROW = 6_000
WIDE = 40_000
PROOF = 1_000_000

# What each stage may spend in all, however long the log.
MOST_NARROW_SEARCHES = 300
DECIDING_POSITIONS = 2_000_000
MOST_WIDE_SEARCHES = 12
MOST_LINES_OF_PLAY = 50

# A move and the move that takes it back.
LEAST_DETOUR = 2

# How far a new line is carried forward, and the longest that is worth carrying.
_CARRY_STEPS = 8
_LONGEST_CARRIED = 600

# Searches already made, as JSON: "position:effort" to [verdict, moves, positions expanded].
Notes = dict[str, tuple[str, str, int]]


class Inquiry:
    """Searches are repeatable, so one that is given the notes of another resumes its work."""

    def __init__(self, course: Course, notes: Notes | None = None) -> None:
        self.course = course
        self.notes = dict(notes or {})
        # Positions expanded here, as against those that the notes spared.
        self.spent = 0
        self._deciding_left = DECIDING_POSITIONS

    def run(self, known_solution: Line = ()) -> Iterator[float]:
        """Yields the share of the work that is done, after each search."""
        if known_solution:
            self._adopt(self.course.stops[0], known_solution)
        yield from _between(0, 0.6, self._survey())
        yield from _between(0.6, 0.8, self._decide())
        yield from _between(0.8, 1, self._confirm_detours())

    def _survey(self) -> Iterator[float]:
        positions = self.course.positions
        chosen = positions[:: ceil(len(positions) / MOST_NARROW_SEARCHES)]
        if chosen[-1] is not positions[-1]:
            chosen[-1] = positions[-1]
        for done, position in enumerate(chosen, start=1):
            if not position.impossible and not position.board.is_won:
                self._search(position, NARROW)
                yield done / len(chosen)

    def _decide(self) -> Iterator[float]:
        """Along a line of play, winnable positions all come before lost ones: so bisect."""
        lines = list(islice(self.course.lines_of_play(), MOST_LINES_OF_PLAY))
        # The line that stood gets its proofs before any that was taken back gets a look.
        for group in (lines[:1], lines[1:]):
            for effort in (WIDE, PROOF):
                for line in group:
                    yield from self._bisect(line, effort)

    def _bisect(self, line: list[Position], effort: int) -> Iterator[float]:
        while self._deciding_left > WIDE:
            undecided = [p for p in line if p.verdict is Verdict.UNKNOWN and p.effort < effort]
            if not undecided:
                return
            # If the end of the line can be won, so can all of it.
            position = undecided[-1 if undecided[-1] is line[-1] else len(undecided) // 2]
            self._deciding_left -= self._search(position, effort)
            yield 1 - max(0, self._deciding_left) / DECIDING_POSITIONS

    def _confirm_detours(self) -> Iterator[float]:
        """A step may only seem costly because the narrow search after it did badly."""
        for done in range(1, MOST_WIDE_SEARCHES + 1):
            doubtful = [
                turn
                for turn in self.course.turns
                if turn.cost >= LEAST_DETOUR and turn.after.effort < WIDE
            ]
            if not doubtful:
                return
            self._search(max(doubtful, key=lambda turn: turn.cost).after, WIDE)
            yield done / MOST_WIDE_SEARCHES

    def _search(self, position: Position, effort: int) -> int:
        outcome = self._outcome(position, effort)
        position.effort = effort
        if outcome.verdict is Verdict.IMPOSSIBLE:
            position.condemn()
        elif outcome.verdict is Verdict.WINNABLE:
            position.measured = effort == WIDE
            self._adopt(position, outcome.moves)
        return outcome.positions

    def _outcome(self, position: Position, effort: int) -> Outcome:
        key = f"{position.first_seq}:{effort}"
        if key not in self.notes:
            search = solver.solve if effort == PROOF else solver.solve_short
            budget = Budget(min(effort, self._deciding_left) if effort == PROOF else effort)
            found = search(position.board, self.course.rules, budget)
            self.notes[key] = found.verdict, " ".join(map(str, found.moves)), found.positions
            self.spent += found.positions
        verdict, moves, positions = self.notes[key]
        return Outcome(Verdict(verdict), tuple(map(parse_move, moves.split())), positions)

    def _adopt(self, position: Position, line: Line) -> None:
        """Offers a line, then tries it on the next positions: play often only reorders it."""
        position.offer(line)
        assert position.finish
        if position.finish.length > _LONGEST_CARRIED:
            return
        rules = self.course.rules
        intents = intents_of(position.finish.moves(), position.board, rules)
        reached, tries = list(position.ahead), _CARRY_STEPS
        while reached and tries:
            later, tries = reached.pop(0), tries - 1
            carried = follow(intents, later.board, rules)
            if carried is not None and later.offer(carried):
                reached += later.ahead


def _between(start: float, end: float, shares: Iterable[float]) -> Iterator[float]:
    return (start + share * (end - start) for share in shares)
